title: Thornwold
subtitle: A woodland hex-crawl for any fantasy rules
motto: The wood is not invading. It is the landlord.

pitch: >-
  For six hundred years the Hedge kept the wood in. Eleven years ago the Crown stopped paying the hedgers. Now there are
  oaks in the barley and bailiffs with leaves on, and the parish of Latchgate will give a shilling a hex for a true map.

secret: >-
  The parish only ever rented its fields from the wood. Laying the Hedge was the rent, and the lease ends on quarter day.
  It was cut in three: one piece lies under Long Barrow, one in the drowned church, and one is in the Hayward's coat.
  Bring all three to the Dowager, and she must discuss terms.

weeks: 13 # until quarter day
advance: Tick a box each week, and give the thorns one hex that touches them. At the last box they take Latchgate.

# The encounter sheets are rolled from this. Change it for new ones.
seed: 1624

day:
  Dawn: Roll the weather. Eat, or go hungry.
  Three watches: "Travel, search or forage. Each watch, roll d6: on 1–2, an encounter."
  Dusk: Make camp, and mark the map.
  Night: "Roll d6: on 1–2, a night encounter; on 3–4, an event in camp."

rarities: [Common, Scarce, Rare] # the three herbs of each terrain, in order

lost: Off the road, roll d6 on leaving a hex. If lost, go one hex left or right of the way meant. The mere needs a boat.

patience: >-
  Tick a box when the party does what a companion dislikes. Once a day, what they like clears one.
  At three, they break.

prices:
  A week's food: 2s
  A bed at the Slasher and Glove: 1s
  A companion, by the week: 5s
  Thornproof gloves: 4s
  A billhook, second-hand: 6s
  Stilts, with one lesson: 3s
  A mule of fixed opinions: 30s
