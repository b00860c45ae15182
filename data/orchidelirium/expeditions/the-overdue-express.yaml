title: The Overdue Express
setting: ../settings/tolerable-island.yaml
features: >
  Fourteen miles of derelict railway zigzag from the harbour to the crater, by way of three tunnels, a viaduct and five
  stations with hanging baskets. The lower track is rusting in the usual manner. The upper has put out branch lines, and
  some of them are in leaf.
introduction: >
  Eleven years ago the first train left Port Middling for the summit, with a band playing. The board still describes it
  as delayed. Last week one of its luggage trolleys rolled back into the station, bearing a flower unknown to science.
  The firm would like the rest. Far above you, something whistles. Will you take the track, the river or the mule road?

treasure:
  secret: The builders' wages, nine thousand gold sovereigns, are still locked in the guard's van, halfway across the viaduct.
  orchid: Round, golden and milled at the edges; it clinks in wind.
  adversary: Mr Tunnicliffe, the guard, who has a blunderbuss and no authority to open the van between stations.
  link: guarded by
truth:
  secret: The living railway is no miracle. Its engineer ran out of iron, and grafted the last rails on to a strangler fig.
  orchid: Two different flowers on one stem, with a neat seam.
  adversary: Miss Isolde Varley, engineer, who prunes by night and cannot allow a botanist to look closely.
  link: hushed up by
curse:
  secret: Whoever follows the line grows late. First the echo lags, then the shadow, and at last the pulse. Uphill, it is still last spring.
  orchid: Clock-white, with two black hands; its scent arrives tomorrow.
  adversary: The late Stationmaster, whose blows land a full minute after he has apologised for them.
  link: suffered by
wonder:
  secret: The railway is growing. Rails bud, signals blossom, and lamps ripen along the cuttings, dropping softly when they are ready to light.
  orchid: Red glass petals that turn green when approached politely.
  adversary: The locomotive Perseverance, gone wild, which grazes on charcoal and is fiercely protective of her tender.
  link: grazed by

relationships:
  - {from: treasure, word: Adores, to: truth}
  - {from: curse, word: Outranks, to: treasure}
  - {from: treasure, word: Dreads, to: wonder}
  - {from: truth, word: Blames, to: curse}
  - {from: wonder, word: Misses, to: truth}
  - {from: curse, word: Awaits, to: wonder}

obstacles:
  employer:
    2: Your appointed guide has been toasting the train's departure for eleven years.
    3: The ship sails on Friday. Start now, in whatever you are wearing.
    4: Reconcile the railway's shareholders with the farmers whose yams it crossed.
    5: Two gangs of unpaid platelayers are at war along your entire route.
    6: The firm advises, without explanation, against sleeping within sound of the rails.
    7: Copy the chalk marks on every milepost. It may be code.
    8: Bring back the firm's last collector, who had a return ticket.
    9: Read an enormous barometer at every station, punctually at noon.
    10: Deliver forty hampers to the passengers, with the company's apologies.
    J: A rival nursery's man left yesterday, taking the only handcar.
    Q: The chairman's nephew is coming. He kicks mules and keeps notes on you.
    K: Your credit is stopped. The firm has already printed your obituaries.
  environs:
    2: Signal posts crowd so thickly overhead that no daylight gets through.
    3: The tunnel opens into a cavern furnished as a waiting room.
    4: The embankment is loose pumice, and it is leaving with you aboard.
    5: Young telegraph wires curl round your ankles, feeling for a pole.
    6: A burst water tower pours across the line, a little too slowly.
    7: Your punt sticks fast on the roof of a sunken carriage.
    8: Ants stream from the booking office, each carrying a scrap of ticket.
    9: A boulder fills the cutting. Someone has labelled it Left Luggage.
    10: A hill of oyster shells and broken company china hums with flies.
    J: The station is deserted, but the refreshment room's urn is warm.
    Q: A bog of engine oil returns things that you have not yet dropped.
    K: The ground shakes. It is either the volcano or the half past four.
  locals:
    2: A retired navigator, out checking her stars, finds them ten minutes slow.
    3: The builders' families have barricaded the line until the wages are paid.
    4: Bailiffs of the Water Court ask whose stream you are standing in.
    5: An enterprising widow sells railway cuttings, in pots, at a guinea each.
    6: A Presbyterian crossing keeper will not open his gate on the Sabbath.
    7: Scottish crofters, still expecting New Zealand, hold you personally responsible.
    8: It is the lamp harvest, and every guest is expected to dance.
    9: The village charges by the foot for its bridge. Mules have four.
    10: Hundreds fill the platform, hoping for news of their relations.
    J: Children playing marbles with gold sovereigns want to know what you are for.
    Q: The sugar baron locks up your boots until you sign.
    K: The magistrate has twice explained the digging permit.
  messages:
    2: Gardener's marks are cut into the rails, beside traces of grafting wax.
    3: The speaking tube murmurs that it is so very tired of waiting.
    4: A steam whistle cries in the night. A smaller one answers.
    5: A mailbag hangs in a tree. One letter is in your handwriting.
    6: "A dead telegraph taps out: *Botanists coming. Hide the shears.*"
    7: A scalded porter staggers downhill, begging you not to wave anything red.
    8: A card offers you first-class seats, provided that you come unarmed.
    9: Every signal on the mountain drops to danger as you pass.
    10: Your mother writes that she has let your room, and prefers the lodger.
    J: A copy of the by-laws arrives by blunderbuss, with one clause underlined.
    Q: Somebody has repainted the footpath arrows to point into the gorge.
    K: A voice booms that this expedition terminates here.
  travel:
    2: The map shows one line. You are standing at a junction of nine.
    3: The handcar's brake comes away in your hand, just over the crest.
    4: The points snap shut on your ankle, and the rails begin humming.
    5: The short cut is overgrown with thorns, which prove to be iron spikes.
    6: The ledge is precisely as wide as the train that uses it.
    7: Six miles of sleepers jolt every pane in the Wardian cases loose.
    8: A strap parts, and the tea sets off downhill without you.
    9: The ford runs cold on one side and boiling on the other.
    10: The viaduct's middle span now consists of two vines and a handrail.
    J: The station sandwiches prove to be the originals.
    Q: Something large has drunk the tank dry and left wheel marks.
    K: The tunnel has healed over, leaving a faint scar in the rock.
  weather:
    2: Sunset blazes along the rails, hiding whatever is coming down them.
    3: Last Tuesday's downpour arrives at last, with Wednesday's close behind it.
    4: The cutting is an oven by noon, and the mules sit down.
    5: The morning looks golden, but your fingers freeze to the signal lever.
    6: The air is hot flannel. You can hear the ironwork growing.
    7: A gale on the viaduct reduces the party to hands and knees.
    8: The mist smells of coal smoke, and of coming home for Christmas.
    9: Wind in the wires plays the tune that the band never finished.
    10: It hails rivets, small and green, shaken unripe from the trees.
    J: A rainbow stands over the guard's van, and for once is accurate.
    Q: A flawless afternoon, just like one you wasted years ago.
    K: You are standing on fourteen miles of lightning conductor.
