- name: Mother Garrity
  says: I have come about my husband's back pay.
  crew: The Widows of Skerry
  colour: widows
  badge: anchor
  figures: 1
  profile: {Move: 4, Fight: 3+, Aim: 5+, Guard: 4+, Grit: 3}
  weapons: [{Weapon: Boathook, Range: 2, Dice: 3}]
  special:
    Hooked: If she hits while she has no load, she takes the target's.
- name: Widow
  says: We were dressed for a funeral anyway.
  crew: The Widows of Skerry
  colour: widows
  badge: anchor
  figures: 3
  profile: {Move: 4, Fight: 4+, Aim: 5+, Guard: 5+, Grit: 1}
  weapons: [{Weapon: Gutting knife, Range: 1, Dice: 3}, {Weapon: Net weight, Range: 4, Dice: 1}]
  special:
    Creel-backed: A load does not slow a Widow.
- name: Lieutenant Prewitt
  says: Has anybody anything to declare?
  crew: The Revenue
  colour: revenue
  badge: crown
  figures: 1
  profile: {Move: 4, Fight: 4+, Aim: 3+, Guard: 4+, Grit: 3}
  weapons: [{Weapon: Sabre, Range: 1, Dice: 2}, {Weapon: Revolver, Range: 5, Dice: 2}]
  special:
    Look alive: For an action, he gives a Tidewaiter that he can see a free Move.
- name: Tidewaiter
  says: Is this overtime, sir?
  crew: The Revenue
  colour: revenue
  badge: crown
  figures: 3
  profile: {Move: 4, Fight: 5+, Aim: 4+, Guard: 5+, Grit: 1}
  weapons: [{Weapon: Truncheon, Range: 1, Dice: 2}, {Weapon: Carbine, Range: 8, Dice: 1}]
  special:
    Halt there: A Tidewaiter rolls one more die against a figure with a load.
- name: Assessor Voyle
  says: I think you will find that this is wear and tear.
  crew: The Underwriters
  colour: underwriters
  badge: helmet
  figures: 1
  profile: {Move: 4, Fight: 4+, Aim: 4+, Guard: 3+, Grit: 3}
  weapons: [{Weapon: Umbrella, Range: 1, Dice: 2}, {Weapon: Flare gun, Range: 5, Dice: 1}]
  special:
    Total loss: When her flare hits, put a fire under the target.
- name: Adjuster
  says: That door was like that when we came.
  crew: The Underwriters
  colour: underwriters
  badge: helmet
  figures: 3
  profile: {Move: 3, Fight: 4+, Aim: "–", Guard: 4+, Grit: 1}
  weapons: [{Weapon: Fire axe, Range: 1, Dice: 2}]
  special:
    Right of entry: An Adjuster forces a lock on 2+.
- name: Tuppence
  says: It was only going to get wet.
  crew: The Mudlarks
  colour: mudlarks
  badge: key
  figures: 1
  profile: {Move: 5, Fight: 4+, Aim: 3+, Guard: 4+, Grit: 2}
  weapons: [{Weapon: Half a brick, Range: 1, Dice: 2}, {Weapon: Catapult, Range: 6, Dice: 2}]
  special:
    Light fingers: Once a go, Tuppence lifts a load without spending an action.
- name: Mudlark
  says: Finders keepers, mister.
  crew: The Mudlarks
  colour: mudlarks
  badge: key
  figures: 3
  profile: {Move: 5, Fight: 5+, Aim: 4+, Guard: 6+, Grit: 1}
  weapons: [{Weapon: Elbows, Range: 1, Dice: 2}, {Weapon: Lump of coal, Range: 4, Dice: 1}]
  special:
    Small target: Cover adds 2 to a Mudlark's Guard rolls.
- name: The Stoker
  says: Nobody rang for Stop.
  crew: Everybody's enemy
  colour: accent
  badge: stoker
  figures: 1
  profile: {Move: 4, Fight: 3+, Aim: "–", Guard: 4+, Grit: 6}
  weapons: [{Weapon: Shovel, Range: 1, Dice: 3}]
  special:
    Cinder wake: Fire cannot hurt it. Whenever it moves, put a fire on the square where it began.
    Burns through: It breaks any lock in its way.
    Put out: When it goes down, it is gone for good.
