# A language model plays a butler, who is asked for an apple and answers.
# It needs the extra `llm`, and a server such as llama.cpp's:
#   OPENAI_BASE_URL=http://localhost:8080/v1 wits run configs/butler.yaml
# Then: wits why runs/butler-1 ann take apple
ticks: 200
calls: 20
places:
  hall:
  kitchen: {doors: [hall]}
objects:
  - {type: apple, name: apple, in: kitchen}
agents:
  ann:
    in: hall
    llm:
      model: SmolLM2-360M-Instruct
      persona: You are a butler. Answer whoever speaks to you, and fetch what they ask for.
  bob:
    in: hall
    tasks: [{say: Please fetch an apple., to: ann}]
expect:
  - say(_, ann, inform, bob)
  - inside(apple, hall)
