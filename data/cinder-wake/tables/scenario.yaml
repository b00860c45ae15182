settings:
  turn: 1-8

event:
  title: Event
  die: d3 + turn
  entries:
    2: "**A lull.** Somewhere below, a musical box is running down. Nothing happens."
    3: "**Sparks.** The funnel coughs. Fire spreads once, now."
    4: "**Smoke.** The wind backs. This turn, no weapon reaches more than 2 squares."
    5:
      text: "**She rolls.** Every figure on the open deck slides one square to {{ side }}, if that square is free."
      printed: "**She rolls.** Every figure on the open deck slides one square, if that is free: on a d6, 1–3 to port, 4–6 to starboard."
    6:
      text: "**Steam.** A pipe bursts in the {{ place }}. Every figure there takes one hit, and its fires go out."
      printed: "**Steam.** A pipe bursts in the place that a d6 names. Every figure there takes one hit, and its fires go out."
    7: "**The bunkers catch.** Fire spreads once, now, and the Stoker has two goes this turn."
    8: "**Awash.** The sea comes over the rail. Every fire on the open deck goes out, and every lock gives way."
    9+: "**She is going.** This is the last turn. Every figure has three actions in its go."

salvage:
  title: Salvage, when you unwrap it
  die: d6
  fields: [points]
  entries:
    - {roll: 1, text: "Scorched through. It may have been a hat.", points: 1}
    - {roll: 2-3, text: "Linen, spoons and a tolerable clock.", points: 2}
    - {roll: 4-5, text: "Brass instruments, in their cases.", points: 3}
    - {roll: 6, text: "Something that was not on the manifest.", points: 4}

recovery:
  title: A figure that is down
  die: d6
  entries:
    1: "**Overboard.** Picked up later, and out of the game."
    2-3: "**Dragged clear.** It stands on its ladder, or the nearest free square, and its go ends."
    4-5: "**Groggy.** It stands, and has one action."
    6: "**Furious.** It stands, and has a full go."

inquiry:
  title: The Court of Inquiry finds
  die: d6
  entries:
    1-2: "That the fire was your doing. You are advised to travel."
    3-4: "That you were never there. Keep what you have, and do not wear it to church."
    5: "That you saved the mails. There is a medal, and a bill for it."
    6: "That the Stoker is owed nineteen years' pay, and it has taken the liberty of giving him your address."

place:
  title: Place
  die: d6
  entries: [wheelhouse, saloon, galley, mail room, purser's office, fore hold]

side:
  title: Side
  die: d6
  entries: {1-3: port, 4-6: starboard}
