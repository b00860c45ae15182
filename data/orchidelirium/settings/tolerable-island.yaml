title: Tolerable Island
summary: >
  A volcano in the southern ocean, five weeks from the nearest decent tailor. Its people call it Ovanu. The Admiralty
  prefers the one word that Captain Harbottle entered in his log as he sailed past. It has six climates, stacked like
  plates, and orchids in every one.
scale: F

zones:
  - name: The Black Strand
    height: 0
    coldest: 75
    hottest: 95
    text: >
      Cinder beaches, too hot for boots by ten. Port Middling has a jetty, a customs shed and a hotel, whose crabs
      are included in the tariff. The railway starts here, or did.
  - name: The Cane Terraces
    height: 1200
    coldest: 70
    hottest: 90
    text: >
      Sugar, yams and ginger, watered by stone channels six centuries old. Every inch belongs to someone, and she is
      watching where you tread.
  - name: The Dripping Forest
    height: 2400
    coldest: 64
    hottest: 82
    text: >
      Fig trees as tall as steeples, roped together with vines. Rain goes on falling here for two days after the sky has
      finished, and the leeches never finish at all.
  - name: The Fern Galleries
    height: 3600
    coldest: 54
    hottest: 72
    text: >
      Tree ferns roof a maze of ravines. The light is green, the paths are all alike, and the parrots repeat the
      remarks of earlier expeditions.
  - name: The Cloud Wood
    height: 4800
    coldest: 43
    hottest: 63
    text: >
      Stunted trees stand about in perpetual mist. Moss covers whatever keeps still for an afternoon, so sleepers
      should be turned regularly.
  - name: The Bald Pate
    height: 6000
    coldest: 28
    hottest: 54
    text: >
      Pumice, tussock and frost. On a clear morning one can see the whole island, and one's ship leaving it.
      Water boils early here, and makes wretched tea.
  - name: The Nine Mouths
    feature: yes
    height: 100
    coldest: 77
    hottest: 97
    text: >
      A mangrove delta whose channels change with every tide. Eight lead to the sea. Hire a pilot who knows about the
      ninth.
  - name: The Flues
    feature: yes
    height: 1700
    coldest: 61
    hottest: 68
    text: >
      Old lava tunnels, smooth as a rifle barrel, which run for miles under the farms. Bats have the upper berths.
      Take two candles and a ball of string.
  - name: Widow's Veil
    feature: yes
    height: 3000
    coldest: 57
    hottest: 70
    text: >
      A waterfall of four hundred feet. The finest plants grow on the ledge behind it, about a yard beyond anybody's
      reach.
  - name: The Laundry
    feature: yes
    height: 4200
    coldest: 86
    hottest: 122
    text: >
      Hot springs, terraced in pink stone. One pool eases rheumatism and its neighbour will cook a goat. They
      occasionally change places.
  - name: The Slop Basin
    feature: yes
    height: 5600
    coldest: 50
    hottest: 104
    text: >
      The crater, a mile across, with a warm green lake at the bottom. The Geological Society, from London, has
      pronounced it extinct.

risks: >
  Tremors come weekly and cyclones in February. Ravines flood under a cloudless sky, and bad air collects in the hollows.
  There are no large beasts of prey, but the centipedes are doing what they can. Shake out your
  boots, and then shake them out again.

locals: >
  Some nine thousand Ovanuans farm the slopes and fish the reef. They are governed by the Water Court, an elected bench
  which shares out the streams and can make a lawsuit last three generations. Most speak two languages more than their
  visitors do. They have catalogued the island's plants for centuries, and disagree warmly about selling them: the
  harbour families want the trade, while the hill farmers remember a collector who felled an orchard to reach one
  flower. At Port Middling live sixty Scottish settlers, who were promised New Zealand, and a British consul whom
  everyone is kind to. Ask before you dig.

associate:
  name: Mrs Honoria Teluva-Gunn
  foible: Corrects other people's Latin, even while they are drowning.
  folly: Has sunk the firm's petty cash in a skating rink.
  visage: Tall and weathered, with two pairs of spectacles, worn together.
