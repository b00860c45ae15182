title: Cinder Wake
subtitle: A skirmish for four players aboard a burning ship
epigraph: >-
  A vessel found afloat and forsaken belongs to whoever shall bring her in. Should she be on fire, the Court does not
  expect the whole of her.
source: The Custom of the Narrow Sea, article nine
turns: 8
phases:
  Event: Roll d3 and add the turn number.
  Crews: Take it in turns to give one figure its go.
  Stoker: It has one go, as its chart says.
  Fire: It burns, then spreads. Pass the lantern.
actions:
  Move: Go up to your Move in squares, or 1 fewer with a load.
  Attack: Use one weapon. Once a go.
  Lift: Pick up a load in your square or the next, or pass yours to a friend beside you. A figure carries only one.
  Land: On your own ladder, lower your load into the boat, for keeps.
  Force: Beside a locked door, roll 4+ to break the lock.
  Douse: Roll 3+ to remove a fire next to you or under you.
stoker:
  Rages: It moves towards the nearest figure that it sees, then attacks with one more die.
  Hunts: It moves towards the nearest figure that it sees, then attacks.
  Feeds: If it is hurt, it stays where it is and heals two wounds. If not, it prowls.
  Prowls: It moves twice towards the nearest load that someone is carrying, or else the nearest fire.
scores:
  - {for: Each piece of salvage landed, points: "1–4"}
  - {for: Each piece from your commission's place, points: "+3"}
  - {for: Each pay chest landed, points: "6"}
  - {for: Putting out the Stoker, points: "4"}
  - {for: Each figure left aboard, points: "−1"}
