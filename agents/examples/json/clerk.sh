#!/bin/sh
# Passes each letter on to the topic "finds", with its sender's name. It needs no memory.
exec jq --compact-output --unbuffered '{
  progress: "PROGRESS_FINISHED",
  messages: [.percept.messages[]? | select(.channel == "CHANNEL_MAIL")
             | {channel, topic: "finds", text: "\(.sender) found \(.text)"}]
}'
