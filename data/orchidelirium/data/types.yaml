risk:
  name: Risk
  share: 3
  brief: Danger to life and limb. One successful action overcomes it.
  text: >-
    Something is about to bite, drown or fall upon you. The GM describes the danger, you say what you mean to do about
    it, and one successful action sees the party through. Until somebody succeeds, the danger comes steadily
    closer.
  running: >-
    Threaten the body, and say plainly how. Ask what the hunter does, and accept any plan that can be described with a
    straight face. After a failure, make matters worse and ask again.
reverie:
  name: Reverie
  share: 2
  brief: A quiet moment, in which the hunter tells a memory.
  text: >-
    A scent, a tune or a slant of light carries you back. Tell the table a memory from your hunter's life before the
    expedition. Nothing is rolled and nothing spent: once the tale is told, the obstacle is overcome and somebody lends
    you a handkerchief.
  running: >-
    Offer one sharp detail, then ask a pointed question: who last looked at you like that? Let the player finish. Make a
    note of any names, for you may want them in a later letter.
reward:
  name: Reward
  share: 1
  brief: The hunter describes a clue; the GM counts to the next ace.
  text: >-
    For once, fortune is civil. You have found a sign that an orchid is near, and you describe it: a petal, a rumour, a
    moth with an improbable tongue. In return the GM tells you how many cards of the deck lie before the next ace.
  running: >-
    Let the player invent the clue, and treat it as true. Then look privately through the deck, keeping its order, and
    announce how many cards lie before the next ace.
