# Three ramblers in Java. Run `mvn package` in this folder first.
wits: 1
name: java

places:
  hall:
  study:   {doors: [hall]}
  kitchen: {doors: [hall]}

agents:
  rambler:
    count: 3
    in: hall
    run: [java, -jar, build/rambler.jar]
    connects by: tcp  # JeroMQ has no ipc.
    per process: 3

expect:
  - enter(_, rambler_1, kitchen)
