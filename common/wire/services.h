/* An agent offers a service by subscribing to a topic: this, and then the service's name. */
#pragma once

#define SERVICE_TOPIC "service:"
