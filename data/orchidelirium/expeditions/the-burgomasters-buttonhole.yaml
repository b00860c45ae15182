title: The Burgomaster's Buttonhole
setting: ../settings/the-free-port-of-zandermund.yaml
features: >
  The old Town Hall, of which two storeys stand above the street and five have sunk beneath it. A single staircase
  descends through the centuries, past flooded courtrooms and forgotten archives. Canals run in at the windows. It is
  carnival week, and everybody is in disguise.
introduction: >
  On Monday the Burgomaster opened a sewer wearing an orchid that does not exist. By Tuesday six nurseries had sent
  men, and on Wednesday he locked himself in his office, where he can be heard giving things away. His secretary
  recalls only that he came upstairs with wet feet. Will you try the front door, the canal or the masked ball?

treasure:
  secret: The last bulb of the tulip that ruined the city lies in the bottom vault, still legally worth the whole of Zandermund.
  orchid: Striped crimson and cream, in shameless imitation of a tulip.
  adversary: Dowager Quist, aged ninety, who holds the original receipt and travels with four large grandsons.
  link: claimed by
truth:
  secret: The drowned councillors are alive. They are pump hands in old robes, quietly passing the only sensible laws the city has.
  orchid: Ghostly white until rubbed, when the flour comes off.
  adversary: Forewoman Adaeze Brink, who needs one more night for the Housing Act and controls the sluices.
  link: arranged by
curse:
  secret: Whoever signs the visitors' book must give away anything that is admired. Doors surrender their locks; guests, eventually, their teeth.
  orchid: Open-handed and pink; it presents a petal to every passer-by.
  adversary: The Burgomaster, down to his chain and drawers, who has begun desperately admiring things back.
  link: borne by
wonder:
  secret: At low tide the drowned council of 1465 sits in the sunken chamber, and the water stands politely aside until it adjourns.
  orchid: A clear bell of standing water, with a minnow in it.
  adversary: The Serjeant-at-Arms, a twelve-foot eel who enforces standing orders and has swallowed the mace.
  link: policed by

relationships:
  - {from: treasure, word: Evicts, to: truth}
  - {from: treasure, word: Compliments, to: curse}
  - {from: wonder, word: Remembers, to: treasure}
  - {from: truth, word: Pities, to: curse}
  - {from: truth, word: Feeds, to: wonder}
  - {from: curse, word: Avoids, to: wonder}

obstacles:
  employer:
    2: The Associate, full of carnival gin, has hired you a punt and is steering it.
    3: The ball begins in ten minutes, and the only costume left is a horse.
    4: Persuade both professors of botany to sign the same certificate.
    5: Two guilds of eel sellers are disputing the second basement, with oars.
    6: The firm forbids you to sign anything, however nice the pen.
    7: The orchid's wrapper is pricked with a pin. It is a floor plan, or a waltz.
    8: Retrieve the firm's clerk, who went in for a permit in March.
    9: Measure the damp on every storey, hourly, with a regulation biscuit.
    10: Deliver the Burgomaster's dinner, and prevent him from giving it back.
    J: A rival collector is attending the carnival disguised as one of you.
    Q: The firm's auditor joins you. He admires things on purpose.
    K: The firm has assured the police that it never heard of you.
  environs:
    2: The courtroom's oak pillars are in leaf, and shut out the lamps.
    3: Behind the filing cabinets, steps descend to a chapel hung with stalactites.
    4: The parquet is afloat, and goes its separate ways as you cross.
    5: Miles of red tape drift just under the surface, at ankle height.
    6: The tide is coming up the grand staircase, two steps at a time.
    7: The punt grounds on the judge's bench, and the water is falling.
    8: Silverfish as long as sardines have finished the archives and noticed your map.
    9: A marble founder has dropped in, and sits in the only doorway.
    10: Four centuries of petitions have composted, and are smoking.
    J: A whole street stands in the cellar, with its shutters up and its steps scrubbed.
    Q: The floor is pulped tax returns. The more you own, the faster you sink.
    K: With a groan, the building begins to sink its storey for this century.
  locals:
    2: A bargee steers through the cellars by the stars painted on their ceilings.
    3: The night shift downs tools. You notice how quiet the pumps are.
    4: Four large grandsons in one small boat ask where you are going.
    5: A broker offers you shares in the orchid that you have not yet found.
    6: The beadle admits no one masked, and tonight no one else.
    7: Families flooded out of the Undertown live in the jury box, and will not move up.
    8: Masked dancers sweep you up, and one of them admires your trousers.
    9: Each landing levies the toll of its own century. This one wants a goose.
    10: Half the city is waiting under the Burgomaster's window, with handcarts.
    J: Mudlarks ask what you want with the ghosts, one of whom is their mother.
    Q: An alderman offers to lose your arrest warrant, which he has just written.
    K: The Dyke Reeve has found a leak, and it is the shape of your boathook.
  messages:
    2: Floury handprints lead along the wall, and stop at a dead alderman's portrait.
    3: Through the keyhole, a small voice begs you not to say anything kind.
    4: Far below, something with no lungs is calling for order.
    5: A bottle bobs past, with minutes of 1465 in modern spelling.
    6: "A note on a pump handle reads: *Strangers on the stairs. Robes on, and drip.*"
    7: A page limps up, badly bitten, with a summons dated 1465. It has your names on it.
    8: The Dowager invites you to tea, and asks if you can swim.
    9: All the swans are leaving the city, on foot.
    10: Your aunt writes that she has put the family's savings into tulips.
    J: A writ, wrapped round a tulip pot, comes through the skylight.
    Q: Somebody has repainted the high-water marks a yard lower down.
    K: The crier proclaims a reward for your capture, and gives your address.
  travel:
    2: This is the third time that you have rowed past that chandelier.
    3: The pole stays put and the punt goes on. Choose quickly.
    4: The stairs of 1610 are an inch steeper than those of 1700, as your ankle discovers.
    5: Every door in this corridor has given away its hinges.
    6: The way lies along a picture rail, forty feet above the banqueting hall.
    7: Three drowned streets of cobbles must be crossed in dancing pumps.
    8: A stranger admires your luggage. Your porter has signed the visitors' book.
    9: The current in the corridor quickens, and something long brushes the keel.
    10: The gallery is bridged by a tapestry, which is wearing thin at the battle.
    J: The carnival pies are eel, and somebody downstairs knew them.
    Q: There is water on every side, and all of it has been through the gasworks.
    K: A portcullis bars the stairs. It is opened on alternate Thursdays.
  weather:
    2: Low sun strikes off the canal, and every mask becomes the same gold blur.
    3: It is raining on the roof and, by stages, in each of the rooms beneath.
    4: The gasworks vents into the archives at noon. Sealing wax runs down the walls.
    5: Bright sun on the canal, and black ice on every step.
    6: The night is so close that the masks soften, and begin to show who is inside.
    7: A gale comes up the canal, bowling pierrots along the quay.
    8: Fog fills the ballroom, and there are more dancers than came in.
    9: The draught has found the drowned organ, and knows only funeral marches.
    10: Icicles drop from the clock tower, punctually, on every quarter.
    J: A rainbow stands in the stairwell, four floors below the daylight.
    Q: A mild blue morning, and the lowest tide for years. It turns at three.
    K: A storm is piling the sea against the dyke. Bells begin ringing.
