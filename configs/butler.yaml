# A language model plays a butler, who is asked for an apple and then for a word.
# It needs the extra `llm`, and a server such as llama.cpp's:
#   OPENAI_BASE_URL=http://localhost:8080/v1 wits run configs/butler.yaml
# Then: wits why runs/butler-1 ann take apple
ticks: 200
calls: 12
places:
  hall:
  kitchen: {doors: [hall]}
objects:
  - {type: apple, name: apple, in: kitchen}
agents:
  ann:
    in: hall
    tasks: [wait: 1] # Her model is first asked once Bob has spoken.
    llm:
      model: SmolLM2-360M-Instruct
      persona: You are a butler. Answer whoever speaks to you, and fetch what they ask for.
      chooses: [say, fetch]
  bob:
    in: hall
    tasks: [{say: Please fetch an apple., to: ann}]
    reacts:
      - when: type(X, apple), inside(X, hall)
        do: [wait: 3, {say: "Thank you! How are you today?", to: ann}]
expect:
  - inside(apple, hall)
  - say(_, ann, inform, bob)
