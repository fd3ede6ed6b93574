# Every key that a scenario can hold. The build makes the reader's tables from this file, and
# `./dev generate` makes the JSON Schema and the manual's tables. docs/recipes.md has the format.
scenario:
  title: a scenario
  struct: Wits__Plan
  keys:
    wits:
      value: {is: version, default: 1}
      means: The version of the scenario format.
    name:
      value: {is: text, otherwise: the file's name}
      means: The name that the folders of its runs start with.
    seed:
      value: {is: whole, min: 0, max: 9223372036854775807, default: 1, field: seed}
      means: The seed of all chance. A scenario and a seed give one result.
    ticks:
      value: {is: ticks, min: 0, max: 1000000000000, default: 1000, field: ticks}
      means: The longest that the run lasts. Without laws or `until`, it ends earlier when no task, action, message or event is left.
    until:
      value: {is: text}
      means: A [query](laws.md#ending-a-run). The run ends after the first tick on which it holds.
    parameters:
      value: {is: any map}
      means: "[Values](scenarios.md#parameters) that `$NAME` stands for, by name."
    clock:
      value: {is: clock}
      means: "[How long a tick is](scenarios.md#time), and when the run starts."
    include:
      value: {is: texts}
      means: Files that this one builds on. Their paths start from its folder.
    templates:
      value: {is: anything}
      means: A place for YAML anchors, as is any key that starts with `x-`. A `--set` here reaches the aliases.
    world:
      value: {is: world}
      means: The [world's settings](world.md#settings).
    types:
      value: {is: map of type}
      means: Defaults for [each type of object](scenarios.md#objects-and-types), and additions to common sense.
    places:
      value: {is: map of place}
      means: The [places](scenarios.md#places), by name. A scenario, with what it includes, needs at least one.
    objects:
      value: {is: list of object}
      means: A list of the [things in the world](scenarios.md#objects-and-types).
    body:
      value: {is: list of feeling}
      means: The [rules that give every agent feelings](sensations.md#bodies).
    agents:
      value: {is: map of agent}
      means: The [agents](scenarios.md#agents), by name.
    actions:
      value: {is: map of action}
      means: The scenario's [own actions](scenarios.md#actions), by name.
    events:
      value: {is: list of event}
      means: What [happens at given ticks](scenarios.md#events), whatever the agents do.
    changes:
      value: {is: list of change}
      means: "[Settings that change](forks.md#changes-in-a-scenario) in the course of the run, in order of time."
    laws:
      value: {is: map of law}
      means: What [happens whenever a condition holds](laws.md), by name.
    ties:
      value: {is: map of network}
      means: The [networks](populations.md#networks) among agents, by name.
    rules:
      value: {is: texts}
      means: Helper rules for queries. An agent gets those that its goals, reactions and actions use.
    expect:
      value: {is: texts}
      means: Queries that [must each have a solution](scenarios.md#expectations) at the end, or the run fails.
    measures:
      value: {is: map of measure or texts}
      means: The [numbers to follow](experiments.md#measures), by name.
    calls:
      value: {is: whole, min: 1, max: 1000000000000, default: 1000, field: most_calls}
      means: The budget of calls to language models. The run ends after the tick on which it is spent.
    mail:
      value: {is: flag, default: true}
      means: Whether agents may send mail. With `false`, they can only speak.
    quota:
      value: {is: whole, min: 1, max: 100000, default: 256, field: quota}
      means: How many messages one agent may send in a tick.
    mailbox:
      value: {is: whole, min: 1, max: 100000, default: 1024, field: mailbox}
      means: How much mail one agent may receive in a tick.
    deadline:
      value: {is: deadline, default: 10}
      means: The seconds that an agent or the world has to answer, or `none`.
    on failure:
      value: {is: choice, of: [restart, continue, fail], default: restart, field: on_failure, topic: recovery}
      means: What follows when a process dies or misses its deadline. `continue` goes on without that process's agents, and `fail` ends the run. A run cannot continue without its world.
    restarts:
      value: {is: whole, min: 0, max: 1000, default: 3, field: restarts, topic: recovery}
      means: How often one process is restarted at one tick before the run fails.
    snapshots:
      value: {is: interval, default: auto, topic: recovery}
      means: How often states are saved. Give a number of ticks, or `none`. `auto` spends a fortieth of the time on it, and saves at most 20 times a second.

clock:
  title: a clock
  keys:
    tick:
      value: {is: text, required: true}
      means: How long one tick is, as a number and `ms`, `s`, `min`, `h`, `days` or `weeks`.
    starts:
      value: {is: text, otherwise: midnight}
      means: The time of day at tick 0, such as `"06:00"`.

world:
  title: the world's settings
  struct: world_settings
  keys:
    speed:
      value: {is: metres, min: 0.01, default: 1, field: speed}
      means: The metres that an agent walks in a tick.
    reach:
      value: {is: metres, min: 0.01, default: 1, field: reach}
      means: The metres from which an agent can handle a thing.
    earshot:
      value: {is: metres, min: 0, default: 10, field: earshot}
      means: The metres within which speech is heard, in the same place.
    sight:
      value: {is: metres, min: 0, default: 20, field: sight}
      means: The metres within which agents and gestures are seen. Things are seen at any distance.
    company:
      value: {is: whole, min: 0, max: 1000, default: 9, field: company}
      means: How many other agents one sees. They are the nearest.
    glance:
      value: {is: whole, min: 1, max: 1000000, default: 5, field: glance}
      means: The fewest objects that a glance takes in.
    unseen:
      value: {is: number, min: 0, max: 1, default: 0, field: unseen}
      means: The chance that an agent misses each detail of a thing that it sees without inspecting it.
    doors seen:
      value: {is: choice, of: [whole, names, none], default: whole, field: doors_seen}
      means: What a program learns of the doors of a place that it enters. With `names`, it learns where they lead, but not where they are.
    sees through:
      value: {is: whole, min: 0, max: 100, default: 0, field: sees_through}
      means: Through how many open doors an agent sees signs, agents and the biggest things.
    headcounts:
      value: {is: flag, default: false, field: sees_headcounts}
      means: Whether an agent sees through doors only how many agents there are of each type and colour.
    most agents:
      value: {is: whole, min: 1, max: 1000000, otherwise: "100,000, or ten times those at the start", field: most_agents}
      means: How many agents may be alive at once. One more birth stops the run.
    ranges:
      value: {is: ranges}
      means: How far each passive sense reaches.
    durations:
      value: {is: durations}
      means: How many ticks each built-in action takes.
    deadline:
      value: {is: deadline, otherwise: the scenario's}
      means: The seconds that the world has to answer, or `none`.
    run:
      value: {is: texts, otherwise: the built-in world}
      means: A program of your own to be the world, as a list of words. No shell reads it.
    run in:
      value: {is: text, otherwise: this file's folder}
      means: The folder in which that program runs.
    connects by:
      value: {is: choice, of: [ipc, tcp], default: ipc}
      means: With `tcp`, that program is given [a private loopback address](languages.md#zeromq-over-tcp).
    settings:
      value: {is: any map}
      means: Anything that you like. That program is given it as JSON.
    trust save:
      value: {is: flag, default: false}
      means: Whether [recovery](recovery.md#restarts) starts from what that program saved. Otherwise it lives every tick again.

ranges:
  title: metres by sense
  struct: world_settings
  keys:
    look:
      value: {is: metres, min: 0, default: 20, field: "ranges[SENSE_LOOK]"}
      means: The metres within which a smart object's look is sensed.
    listen:
      value: {is: metres, min: 0, default: 10, field: "ranges[SENSE_LISTEN]"}
      means: The metres within which it is heard.
    smell:
      value: {is: metres, min: 0, default: 3, field: "ranges[SENSE_SMELL]"}
      means: The metres within which it is smelled.

durations:
  title: ticks by action
  keys:
    look:
      value: {is: ticks, default: 1}
      means: The ticks that a glance round the place takes.
    search:
      value: {is: ticks, default: 3}
      means: The ticks that a search of the place takes.
    inspect:
      value: {is: ticks, default: 1}
      means: The ticks that it takes to inspect an object.
    point:
      value: {is: ticks, default: 1}
      means: The ticks that it takes to point at one.
    open:
      value: {is: ticks, default: 1}
      means: The ticks that it takes to open a lid.
    close:
      value: {is: ticks, default: 1}
      means: The ticks that it takes to close one.
    take:
      value: {is: ticks, default: 1}
      means: The ticks that it takes to pick an object up.
    put:
      value: {is: ticks, default: 1}
      means: The ticks that it takes to put one down.
    give:
      value: {is: ticks, default: 1}
      means: The ticks that it takes to hand one over.

place:
  title: a place
  struct: place_spec
  keys:
    type:
      value: {is: text, otherwise: its name}
      means: What it is, such as a kitchen. Agents are not told, unless there is a sign.
    area:
      value: {is: area, otherwise: laid out for you}
      means: Its floor, as `[x, y, width, depth]` in metres. Areas may touch, but not overlap.
    doors:
      value: {is: list of door or text}
      means: The places or groups that it has a door to. A door is two-way, at the middle of the shared wall, and [may be a thing](scenarios.md#doors-keys-and-room).
    off:
      value: {is: text}
      means: A group of places. The copies are dealt to its members in turn, each with a door to that one only.
    sign:
      value: {is: flag, default: false, field: sign}
      means: Whether a sign tells its type to whoever enters.
    count: &count
      value: {is: count}
      means: Makes copies, named `NAME_1` and so on. Give a number, or `N per GROUP` for each place of a group.
    row:
      value: {is: flag, default: false}
      means: Whether the copies lie end to end from `area`, along its longer side, each with a door to the next.
    attributes:
      value: {is: map of text}
      means: Names of your choice, each with a word or a number. Whoever is in the place perceives them.
    room for:
      value: {is: whole, min: 1, max: 1000000, otherwise: any number, field: room}
      means: How many agents it holds.
    grid:
      value: {is: sides, topic: grids}
      means: Makes it a grid of `[WIDTH, HEIGHT]` cells, named `NAME_X_Y` and counted from 1.
    neighbours:
      value: {is: choice, of: [4, 8], default: 4, topic: grids}
      means: How many cells each has a door to.
    wrap:
      value: {is: flag, default: false, topic: grids}
      means: Whether opposite edges are joined.

door:
  title: a door
  keys:
    to:
      value: {is: text, required: true}
      means: The place on the other side, or a group.
    at:
      value: {is: point, otherwise: the middle of the shared wall}
      means: Its spot on the shared wall, as `[x, y]` in metres. This key alone does not make the door a thing.
    name:
      value: {is: text, otherwise: "`door_N`"}
      means: The name by which it is opened and closed.
    lid:
      value: {is: choice, of: [open, closed], otherwise: closed if it has a key}
      means: Whether it starts `open` or `closed`. A closed door stops walkers and sight.
    key:
      value: {is: text}
      means: The name or the type of what must be in hand to open it.
    type:
      value: {is: text, default: door}
      means: What it is, such as a gate.
    color:
      value: {is: text}
      means: Its colour.
    attributes:
      value: {is: map of text}
      means: As for any object.

any:
  title: a choice of places
  keys:
    any:
      value: {is: text, required: true}
      means: A group. One of its members that has room is drawn from the seed.

object:
  title: an object
  struct: object_spec
  keys:
    type:
      value: {is: text, required: true}
      means: What it is, as a noun.
    name:
      value: {is: text, otherwise: "`TYPE_N`"}
      means: The name by which the scenario, the agents and the log know it.
    in:
      value: {is: list of any or text}
      means: The place, object or agent's hands that it starts in. Give this or `on`.
    on:
      value: {is: list of any or text}
      means: The object that it starts on.
    at: &at
      value: {is: point, otherwise: drawn from the seed}
      means: Its spot in a place, as `[x, y]` or `[x, y, z]` in metres on the whole plan.
    size: &size
      value: {is: metres, min: 0.001, default: 0.3, field: size}
      means: Its longest side, in metres.
    color: &color
      value: {is: text}
      means: Its colour. Put one such as `"#ff0000"` in quotes.
    lid: &lid
      value: {is: choice, of: [none, open, closed], default: none, field: lid}
      means: Whether it has a lid that is `open` or `closed`. A closed lid hides what is inside.
    key: &key
      value: {is: text}
      means: The name or the type of what must be in hand to open its lid.
    room for: &room
      value: {is: whole, min: 1, max: 1000000, otherwise: any number, field: room}
      means: How many agents may act on it at once.
    fixed: &fixed
      value: {is: flag, default: false, field: fixed}
      means: Whether it is fixed in place, so that it cannot be taken.
    attributes: &attributes
      value: {is: map of text}
      means: Names of your choice, each with a word or a number. Only an inspection shows them.
    sensations: &sensations
      value: {is: responses, topic: sensations}
      means: "What each action on it makes an agent sense, as `{STREAM: TOKEN}` or `{STREAM: [TOKEN, TOKEN]}`. A bare token, as in `smell: burnt`, is on a stream named after the action."
    ranges: &ranges
      value: {is: map of metres, min: 0, topic: sensations}
      means: From how many metres each action works. For `look`, `listen` and `smell` the defaults are [the world's](world.md#settings), and for any other it is the world's `reach`.
    states: &states
      value: {is: map of state, topic: sensations}
      means: Its states, by name.
    state: &state
      value: {is: text, otherwise: the first, topic: sensations}
      means: The state that it starts in.
    count: *count

type:
  title: a type
  keys:
    sense:
      value: {is: text, topic: common sense}
      means: Which sense of the word is meant. Give a number from `wits kb senses WORD`, or a class that it is a kind of.
    is a:
      value: {is: texts, topic: common sense}
      means: Classes that it belongs to. They add to WordNet's, and replace a sense of the word that they rule out.
    found in:
      value: {is: texts, topic: common sense}
      means: The types of place where it is usually found.
    size: *size
    color: *color
    lid: *lid
    key: *key
    room for: *room
    fixed: *fixed
    attributes: *attributes
    sensations: *sensations
    ranges: *ranges
    states: *states
    state: *state

state:
  title: a state
  keys:
    sensations:
      value: {is: responses}
      means: These are laid over the object's, stream by stream. `~` removes a stream, or all of an action's.
    color:
      value: {is: text}
      means: The object's colour while it is in this state.
    on:
      value: {is: map of text}
      means: "The state that each action leads to, as in `{cook: cooked}`."
    after:
      value: {is: ticks, min: 1, max: 1000000000000}
      means: The ticks after which it `becomes` another state by itself.
    becomes:
      value: {is: text}
      means: The state that follows `after` so many ticks.

feeling:
  title: a body's rule
  struct: body_rule
  keys:
    when:
      value: {is: sensations}
      means: The rule fires while all of these are felt.
    unless:
      value: {is: sensations}
      means: The rule does not fire while any of these is felt.
    after:
      value: {is: ticks, min: 0, max: 4294967295, default: 0, field: after}
      means: It fires only once that has been so for more than this many ticks.
    feel:
      value: {is: sensations, required: true}
      means: "The sensations that the rule gives, as `{STREAM: TOKEN}`."
    delay:
      value: {is: ticks, min: 0, max: 4294967295, default: 0, field: delay}
      means: The feeling comes this many ticks late.
    hold:
      value: {is: ticks, min: 0, max: 4294967295, default: 0, field: hold}
      means: The feeling lasts this many ticks longer.

agent:
  title: an agent
  struct: Wits__Profile
  keys:
    in:
      value: {is: list of any or text}
      means: The place where it starts. Every agent needs one.
    at: *at
    count: *count
    type:
      value: {is: text, default: person, topic: bodies}
      means: What it is, as a noun. Others see this.
    color:
      value: {is: text, topic: bodies}
      means: Its colour, which others see too.
    attributes:
      value: {is: map of text, topic: bodies}
      means: Names of your choice, each with a word or a number. It perceives its own.
    shows:
      value: {is: texts, topic: bodies}
      means: The attributes that others see.
    per process:
      value: {is: whole, min: 1, max: 4294967295, otherwise: "[by the size of the cast](populations.md#processes)"}
      means: How many of its agents share a process. The result is the same for any number. If it speaks JSON, they [share its program](languages.md#many-agents) too.
    tasks:
      value: {is: list of task}
      means: Its [tasks](scenarios.md#tasks), which it does in order. An agent without any still listens and shares.
    knows:
      value: {is: knowledge}
      means: What it knows at the start.
    reacts:
      value: {is: list of reaction, topic: goals}
      means: Its [reactions](goals.md#reactions), with the most urgent first.
    routine:
      value: {is: list of habit, topic: goals}
      means: What it does [at set times](goals.md#routines) of every day.
    watches:
      value: {is: flag, otherwise: whether it lacks an action, topic: goals}
      means: Whether it learns from the actions that it sees or does.
    obeys:
      value: {is: texts, otherwise: nobody, topic: goals}
      means: The agents or groups whose requests it takes, or `all`.
    offers:
      value: {is: texts, topic: goals}
      means: The services for which it bids.
    shares:
      value: {is: flag, default: false, field: shares}
      means: Whether it tells whoever comes within earshot of the places that it knows.
    theory:
      value: {is: theory or text, topic: teaching}
      means: What it can teach. Give a file of rules, or a map with the keys below.
    teaches:
      value: {is: flag, default: false, field: teaches, topic: teaching}
      means: Whether it passes the rules and actions that it has learned on to whoever it meets. For a rule, it must remember an example.
    classify:
      value: {is: choice, of: [balanced, sum], default: balanced}
      means: How it guesses what an unknown room is. `sum` is the paper's rule.
    wake:
      value: {is: choice, of: [on change, every tick], default: on change}
      means: Whether it gets a turn only when it has news, or on `every tick`.
    speed:
      value: {is: metres, min: 0.01, otherwise: the world's}
      means: The metres that it walks in a tick.
    topics:
      value: {is: texts}
      means: The topics of mail that it starts out subscribed to.
    deadline:
      value: {is: deadline, otherwise: the scenario's}
      means: The seconds that it has to answer, or `none`.
    run:
      value: {is: texts, otherwise: the built-in agent}
      means: A [program of your own](agents.md) to be this agent, as a list of words. No shell reads it.
    run in:
      value: {is: text, otherwise: this file's folder}
      means: The folder in which that program runs.
    speaks:
      value: {is: choice, of: [protobuf, json], default: protobuf}
      means: With `json`, that program needs no library. It reads and writes [a line for each turn](languages.md).
    connects by:
      value: {is: choice, of: [ipc, tcp], default: ipc}
      means: With `tcp`, that program is given [a private loopback address](languages.md#zeromq-over-tcp).
    settings:
      value: {is: any map}
      means: Anything that you like. That program is given it as JSON, with the types of YAML 1.2's core schema.
    body:
      value: {is: list of feeling, otherwise: the scenario's, topic: sensations}
      means: Its own rules for feelings.
    needs:
      value: {is: list of need, topic: sensations}
      means: What it wants to feel, with the most urgent first.
    avoids:
      value: {is: sensations, topic: sensations}
      means: The sensations that count as harm.
    curious:
      value: {is: texts, topic: sensations}
      means: Actions that it tries on unfamiliar things, when it is well and has only `idle` or `wander` left to do.
    warns:
      value: {is: flag, default: false, topic: sensations}
      means: Whether it tells whoever comes within earshot of the harms that it has suffered.
    concepts:
      value: {is: choice, of: [tolerant, paper, none], default: tolerant, topic: sensations}
      means: How it finds regularities in its sensations. The other choices are `paper` and `none`.
    draws on:
      value: {is: list of choice, of: [fluents, contexts], otherwise: both, topic: sensations}
      means: Whether its expectations use `fluents`, `contexts` or both.
    chooses:
      value: {is: choice, of: [by expectation, at random], default: by expectation, topic: sensations}
      means: How it picks a thing for a need. `at random` serves as a baseline.
    asks:
      value: {is: flag, default: false, field: asks, topic: searching}
      means: Whether it asks whoever comes within earshot for what it is searching for, and [how](goals.md#by-asking) to do what it cannot.
    searches by:
      value: {is: list of choice, of: [common sense, experience, nothing], otherwise: both, topic: searching}
      means: Whether `common sense`, `experience` or `nothing` guides a search. Without experience it keeps its map, but uses no rates of its own and no thing seen before the task.
    attends:
      value: {is: flag, default: false, field: attends, topic: searching}
      means: Whether its glances take in what draws attention, instead of what is biggest.
    forgets:
      value: {is: ticks, min: 1, max: 1000000000000, otherwise: never, field: forgets, topic: searching}
      means: The ticks for which it remembers one sighting.
    seat:
      value: {is: choice, of: [filled, open], default: filled}
      means: With `open`, [someone starts its program by hand](agents.md#starting-it-by-hand).
    rewards:
      value: {is: list of reward}
      means: What it earns in [reinforcement learning](training.md#rewards).
    team:
      value: {is: text, otherwise: its entry's name}
      means: Whom it shares [rewards](training.md#rewards) with.
    thinks:
      value: {is: delay, default: 0}
      means: The ticks after which [its decisions take effect](thinking.md), or `freely` for whenever they arrive.
    llm:
      value: {is: model}
      means: The [language model](models.md) that makes its choices.
    deterministic:
      value: {is: flag, default: true, topic: recovery}
      means: Give `false` for a person or a language model. Its program is then [told its past](protocol.md#recovery) and never asked twice, and each of its decisions is on the disk before the run goes on.
    trust save:
      value: {is: flag, default: false, topic: recovery}
      means: Whether recovery starts from what its program saved. Test that with `wits conform` first, since only the turns after a snapshot check it.

knowledge:
  title: what the agent knows
  keys:
    places:
      value: {is: texts}
      means: Places, groups or `all`. It knows where they are and their types, but not what they hold.
    actions:
      value: {is: texts, default: all}
      means: The scenario's own actions [that it can plan with](goals.md#know-how), or `all` or `none`.
    seen:
      value: {is: map of map of number, min: 0, max: 1000000000000}
      means: "How often it has seen things in each type of place, as in `kitchen: {fridge: 25}`. Each rate replaces that pair's prior."

model:
  title: a language model
  keys:
    model:
      value: {is: text, required: true}
      means: The model's name on its server.
    persona:
      value: {is: text}
      means: Who the agent is and what it wants, in your own words.
    url:
      value: {is: text, otherwise: "`$OPENAI_BASE_URL`"}
      means: The address of an OpenAI-compatible server, such as `http://localhost:8080/v1`.
    chooses:
      value: {is: texts, otherwise: all}
      means: The [verbs](models.md#what-the-model-chooses) that it is offered, besides the pauses. Small models do better with few.
    key from:
      value: {is: text, default: OPENAI_API_KEY}
      means: The environment variable that holds the server's key.
    timeout:
      value: {is: number, min: 0.1, max: 3600, default: 120}
      means: The seconds that one call may take, with the client's retries.
    options:
      value: {is: any map}
      means: Further fields for each request, such as `temperature`, `seed` or `max_tokens`.

theory:
  title: a theory
  keys:
    file: &file
      value: {is: text}
      means: A file of rules. The path starts from this file's folder.
    rules: &rules
      value: {is: text}
      means: The rules themselves, as text.
    name:
      value: {is: text, otherwise: the agent's}
      means: Give two instructors' theories one name if one corrects the other.
    version:
      value: {is: whole, min: 1, max: 2147483647, default: 1}
      means: A later version replaces an earlier one of the same name.

revision:
  title: a theory
  keys:
    file: *file
    rules: *rules

need:
  title: a need
  keys:
    when:
      value: {is: sensations}
      means: The need presses while all of these are felt, and none of `seek`.
    seek:
      value: {is: sensations, required: true}
      means: The sensations that meet it.
    by:
      value: {is: text, required: true}
      means: The action that the agent does to the most promising thing.
    among:
      value: {is: text}
      means: Only things of this type are tried.

reward:
  title: a reward
  keys:
    gives:
      value: {is: number, min: -1000000000000, max: 1000000000000}
      means: The amount. With no condition, it is earned on every tick.
    ends:
      value: {is: flag, default: false}
      means: Whether the agent is then terminated, as it is on leaving the world. At `ticks` it is truncated.
    do:
      value: {is: text}
      means: It is earned when this action succeeds.
    fail:
      value: {is: text}
      means: It is earned when this action fails. `any` covers every action.
    type:
      value: {is: text}
      means: That action's target must have exactly this type.
    name:
      value: {is: text}
      means: That action's target must have this name.
    enter:
      value: {is: text}
      means: It is earned on coming into this place through a door.
    feel:
      value: {is: sensations}
      means: It is earned when all of these are felt, and one has just started.
    when:
      value: {is: text}
      means: It is earned on each tick on which this [query](rules.md) holds in the world. `Self` is the agent.
    shared:
      value: {is: flag, default: false}
      means: Whether the agent's whole `team` earns it. They do so once a tick, however many of them meet the conditions.

reaction:
  title: a reaction
  keys:
    when:
      value: {is: text}
      means: A [query](rules.md) on the agent's own memory. Each match that comes true starts the reaction, and the steps can use its variables.
    feels:
      value: {is: sensations}
      means: Sensations that must all be felt. Give this, `when`, or both.
    do:
      value: {is: list of task, required: true}
      means: The steps.
    name:
      value: {is: text}
      means: What it is called in the log.

habit:
  title: an entry of a routine
  keys:
    from:
      value: {is: text, required: true}
      means: The time of day at which it starts, such as `"22:00"`.
    until:
      value: {is: text, required: true}
      means: The time at which it is broken off, which may be on the next day.
    do:
      value: {is: list of task, required: true}
      means: The steps, which are done once a day.
    name:
      value: {is: text}
      means: What it is called in the log.

request:
  title: a request
  keys:
    request:
      value: {is: list of task, required: true}
      means: The task, or a list of steps. In it, `Self` is whoever does it, and `Asker` is who asked.
    to:
      value: {is: provider or text, required: true}
      means: "An agent, or `{offers: SERVICE}` for the lowest bidder."

provider:
  title: whom to ask
  keys:
    offers:
      value: {is: text, required: true}
      means: A service.

errand:
  title: a task
  keys:
    achieve:
      value: {is: text}
      means: The agent [plans](goals.md) how to make this [query](rules.md) true, and does so.
    find:
      value: {is: texts}
      means: The agent goes on until it sees a thing of this type. Given a list, it draws one type at random.
    fetch:
      value: {is: text}
      means: It finds a thing of this type that it has not fetched before, and puts it down where the task began.
    visit:
      value: {is: text}
      means: It walks to this place.
    revise:
      value: {is: revision or text}
      means: It replaces [its theory](teaching.md#scenario-keys) with this file or these rules, as the next version.

job:
  title: a job
  keys:
    in every:
      value: {is: text}
      means: The job covers the places that the agent believes to be of this type, by a guess too.
    for each:
      value: {is: text}
      means: A [query](rules.md) on the agent's own memory. The steps are done once for each match.
    do:
      value: {is: list of task, required: true}
      means: The steps. Any task can be one.
    repeat:
      value: {is: flag, default: false}
      means: Whether the job [stands](goals.md#standing-jobs), and is done again for each new match.
    name:
      value: {is: text}
      means: What the job is called in the log.

lesson:
  title: a lesson
  keys:
    teach:
      value: {is: text, required: true}
      means: A concept and its example, as `concept(example)`, from the agent's theory or a rule that it has learned. Quote it if it has commas.
    to:
      value: {is: texts, required: true}
      means: The learners, who are taught in turn.
    in:
      value: {is: text}
      means: Where the example is, if it is not where it started.
    brief:
      value: {is: flag, default: false}
      means: Whether it gives the concept's own rules first, and the rest only when asked.

play:
  title: a task
  keys:
    play:
      value: {is: texts, required: true}
      means: The actions to try on things at random, for ever.
    ticks:
      value: {is: list of ticks}
      means: How long each try lasts, as a number or `[LEAST, MOST]`.

step:
  title: a step
  keys:
    get:
      value: {is: text}
      means: The agent finds a thing of this type and picks it up, unless it holds one. Later steps call it `it`.
    go:
      value: {is: any or text}
      means: "It walks to this place, thing or agent, or to `{any: GROUP}`."
    take:
      value: {is: any or text}
      means: It finds this object and picks it up.
    inspect:
      value: {is: any or text}
      means: It finds this object and reads its attributes.
    point:
      value: {is: any or text}
      means: It finds this object and shows it to those in sight.
    open:
      value: {is: any or text}
      means: It finds this object and opens it.
    close:
      value: {is: any or text}
      means: It finds this object and closes it.
    put:
      value: {is: any or text}
      means: It takes this object and puts it down, or `in` or `on` something, which it opens if it must.
    give:
      value: {is: any or text}
      means: It takes this object and hands it `to` an agent.
    wait:
      value: {is: ticks}
      means: It stands still for this many ticks.
    say:
      value: {is: text}
      means: It speaks this text, perhaps `to` one agent.
    ask:
      value: {is: text}
      means: It asks where a thing of this type is, perhaps `to` one agent.
    mail:
      value: {is: text}
      means: It sends this text `to` an agent, to a `topic`, or `along` its ties.
    touch:
      value: {is: any or text}
      means: It finds this and touches it.
    taste:
      value: {is: any or text}
      means: It finds this and tastes it.
    in:
      value: {is: text, topic: second}
      means: The place or object that `put` puts it in.
    on:
      value: {is: text, topic: second}
      means: The object that `put` puts it on.
    to:
      value: {is: text, topic: second}
      means: The agent that is given it, told or asked.
    topic:
      value: {is: text, topic: second}
      means: The topic that `mail` goes to.
    along:
      value: {is: text, topic: second}
      means: The network along whose ties `mail` goes.
    count:
      value: {is: whole, min: 1, max: 20000, topic: second}
      means: How many things `get` must end up holding.
    with:
      value: {is: text, topic: second}
      means: The tool for `touch`, `taste` or one of the scenario's own actions. It is taken in hand first.

action:
  title: an action
  keys:
    when:
      value: {is: text}
      means: A [query](rules.md) on the truth, with `Agent`, `Target` and `Other` bound. Without a match, the action fails.
    effects:
      value: {is: list of effect}
      means: What it changes. The effects can use the query's variables.
    ticks:
      value: {is: ticks, default: 1}
      means: How long it takes.
    otherwise:
      value: {is: text}
      means: The reason that the agent is given if the query has no match.

law:
  title: a law
  struct: law_spec
  keys:
    when:
      value: {is: text, otherwise: it has one match}
      means: A [query](rules.md) on the whole world. Each set of values for its named variables is a match.
    effects:
      value: {is: list of effect, required: true}
      means: What each match changes.
    every:
      value: {is: ticks, min: 1, max: 1000000000000, default: 1, field: every}
      means: It runs on the ticks that are multiples of this.
    for each:
      value: {is: texts}
      means: A variable, or several. Of the matches that share their values, one is drawn from the seed.
    chance:
      value: {is: number, min: 0, max: 1, default: 1, field: chance}
      means: The chance that each match takes effect.

effect:
  title: an effect
  keys:
    set: &set
      value: {is: text}
      means: The object, door, agent or place to change, as `to` says.
    move: &move
      value: {is: text}
      means: The object or agent to move `in` or `on` something.
    remove: &remove
      value: {is: text}
      means: What goes for good. An object takes its contents along, and an agent drops what it holds.
    appear:
      value: {is: made}
      means: A new object, with the [keys of an object](scenarios.md#objects-and-types). It takes the next free `TYPE_N`, unless it has a `name`.
    spawn: &spawn
      value: {is: text}
      means: The entry under `agents` to make a new agent from. It takes the next free `ENTRY_N`.
    tie: &tie
      value: {is: texts}
      means: Two agents to tie, as `[A, B]`.
    untie: &untie
      value: {is: texts}
      means: Two agents whose tie is cut.
    to: &to
      value: {is: map of text, topic: parts}
      means: "For `set`: new values for `type`, `color`, `size`, `lid`, `state` or attributes, as `{NAME: VALUE}`. An empty value removes an attribute."
    in: &in
      value: {is: any or text, topic: parts}
      means: "For `move` and `spawn`: a place, an object, an agent or `{any: GROUP}`. An agent that is sent to a thing or an agent goes to its place."
    on: &on
      value: {is: any or text, topic: parts}
      means: "For `move`: the object that it goes onto."
    attributes: &born-with
      value: {is: map of text, topic: parts}
      means: "For `spawn`: these are laid over the entry's."
    count: &copies
      value: {is: text, default: 1, topic: parts}
      means: "For `spawn`: how many are made."
    as:
      value: {is: text, topic: parts}
      means: "For `spawn` and `appear`: a new variable, by which later effects name what was made."
    by: &by
      value: {is: text, otherwise: the only one, topic: parts}
      means: "For `tie` and `untie`: the network."

network:
  title: a network
  keys:
    among:
      value: {is: texts}
      means: The entries under `agents` whose agents it starts among.
    from:
      value: {is: text}
      means: A file with one tie on each line. The path starts from this file's folder.
    edges:
      value: {is: text}
      means: The same lines, written here.
    random:
      value: {is: random}
      means: "Ties between pairs drawn at random (Erdős and Rényi), as `{neighbours: K}`."
    small world:
      value: {is: ring}
      means: "A ring with some ties moved (Watts and Strogatz), as `{neighbours: K, rewire: P}`."
    scale free:
      value: {is: hubs}
      means: "Growth that favours the well tied (Barabási and Albert), as `{links: M}`."

random:
  title: a random network
  struct: network_spec
  keys:
    neighbours:
      value: {is: whole, min: 0, max: 1000000, required: true, field: neighbours}
      means: How many ties each agent has, on average.

ring:
  title: a small world
  struct: network_spec
  keys:
    neighbours:
      value: {is: whole, min: 0, max: 1000000, required: true, field: neighbours}
      means: How many ties each agent has on the ring. It must be even.
    rewire:
      value: {is: number, min: 0, max: 1, default: 0.1, field: rewire}
      means: The chance that one end of each tie is moved to an agent drawn at random.

hubs:
  title: a scale-free network
  struct: network_spec
  keys:
    links:
      value: {is: whole, min: 1, max: 1000000, required: true, field: links}
      means: How many earlier agents each agent is tied to.

event:
  title: an event
  keys:
    tick:
      value: {is: ticks, min: 1, max: 1000000000000, required: true, topic: own}
      means: When it happens. With a clock, this may be a time of day.
    appear:
      value: {is: list of object, topic: own}
      means: Objects that come into the world.
    join:
      value: {is: texts, topic: own}
      means: Agents that come in. One whose first event is this is absent until then.
    leave:
      value: {is: texts, topic: own}
      means: Agents that go, and drop what they hold.
    move: *move
    set: *set
    remove: *remove
    spawn: *spawn
    tie: *tie
    untie: *untie
    in: *in
    on: *on
    to: *to
    by: *by
    attributes: *born-with
    count: *copies

change:
  title: a change
  keys:
    tick:
      value: {is: ticks, min: 0, max: 1000000000000, required: true}
      means: The last tick that is as before. With a clock, this may be a time of day.
    set:
      value: {is: any map, required: true}
      means: The new values, by keys as for `--set`.

measure:
  title: a measure
  keys:
    count:
      value: {is: texts}
      means: "The number of the log's entries of these kinds. `NAME: KINDS` is short for this."
    agents:
      value: {is: texts}
      means: The number of different agents that have an entry of these kinds.
    first:
      value: {is: texts}
      means: The tick of the first entry of these kinds.
    last:
      value: {is: texts}
      means: The tick of the latest entry of these kinds.
    walked:
      value: {is: texts}
      means: The metres that these agents, or `all`, have walked, as of each one's latest event.
    feeling:
      value: {is: sensations}
      means: The ticks spent with all of these sensations at once, summed over agents.
    solutions:
      value: {is: text}
      means: The number of different values of this [query's](rules.md) named variables.
    sum: &statistic
      value: {is: text}
      means: That statistic of this variable, over the solutions of `where`.
    mean: *statistic
    min: *statistic
    max: *statistic
    where:
      value: {is: text}
      means: The query for one of those four. Solutions that differ only in a `_` all count.
    reported:
      value: {is: text}
      means: The latest number that each agent, or another program's world, has reported under this name.
    as:
      value: {is: choice, of: [mean, sum], default: mean}
      means: How those reports become one number.
    agent:
      value: {is: texts, topic: filters}
      means: Only the entries or sensations of these agents count.
    from:
      value: {is: ticks, min: 0, max: 1000000000000, topic: filters}
      means: The first tick that counts.
    until:
      value: {is: ticks, min: 0, max: 1000000000000, topic: filters}
      means: The last tick that counts.
    per agent:
      value: {is: flag, default: false, topic: filters}
      means: Whether the number is divided by how many agents the measure picks.
    place: &name-filter
      value: {is: texts, topic: filters}
      means: That field of the entry must hold one of these names. A group stands for its members.
    object: *name-filter
    other: *name-filter
    teacher: *name-filter
    partner: *name-filter
    type:
      value: {is: texts, topic: filters}
      means: The entry's type must be one of these, or a kind of one.
    verb: &word-filter
      value: {is: texts, topic: filters}
      means: That field of the entry must hold one of these values.
    reason: *word-filter
    state: *word-filter
    act: *word-filter
    topic: *word-filter
    cause: *word-filter
    task: *word-filter
    title: *word-filter
    concept: *word-filter
    law:
      value: {is: texts, topic: filters}
      means: Only the effects of these laws count.
    role:
      value: {is: list of choice, of: [instructor, learner], topic: filters}
      means: Only lessons in which the agent is the `instructor`, or the `learner`, count.
    status:
      value: {is: list of choice, of: [0, 1], topic: filters}
      means: Only lessons that succeeded (1), or failed (0), count.
