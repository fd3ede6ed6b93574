# Gathers the news of the topic "finds", and calls it out once it has as much as its settings ask.
require "json"

$stdin.set_encoding("UTF-8")
$stdout.sync = true
news = []
awaited = 1
$stdin.each_line do |line|
  turn = JSON.parse(line)
  awaited = turn.dig("settings", "awaits") || awaited
  news += turn["percept"].fetch("messages", []).select { _1["topic"] }.map { _1["text"] }
  decision = turn["percept"]["joined"] ? { subscribe: ["finds"] } : {}
  if news.size >= awaited
    decision.update(messages: [{ text: news.join("; ") }], progress: "PROGRESS_FINISHED")
    news = []
  end
  puts JSON.generate(decision)
end
