title: The Free Port of Zandermund
summary: >
  A northern city, flat as a bill and mostly below the tide, which three kingdoms have declined to annex on account of
  the drains. Ships from every ocean have tipped their ballast here for centuries. Warmed by the gasworks, some very
  odd things have come up.
scale: C

zones:
  - name: The Windmill Flats
    coldest: -4
    hottest: 22
    text: >
      Forty mills pump the sea out of the suburbs, and the millers signal gossip with the sails. Your arrival was
      noted.
  - name: The Ballast Quays
    coldest: 2
    hottest: 19
    text: >
      Six continents lie here in heaps. One may walk from Brazil to Borneo in a minute, and be bitten in both.
  - name: The Tangles
    coldest: 5
    hottest: 24
    text: >
      Alleys so narrow that neighbours share a window box. The houses lean together overhead, and the streets change
      their names after dark.
  - name: The Bulb Exchange
    coldest: 14
    hottest: 26
    text: >
      A marble hall where fortunes are lost on flowers that have not yet been planted. Do not scratch your ear during
      the bidding.
  - name: The Gasworks
    coldest: 18
    hottest: 41
    text: >
      It has not been winter here since 1831. Bananas ripen behind the retort house, and the stokers keep a
      hummingbird.
  - name: Glasshouse Row
    coldest: 22
    hottest: 38
    text: >
      The mansions of the rich, so extended with conservatories that their owners live in the sculleries. Throwing
      stones is a capital offence.
  - name: The Undertown
    coldest: 9
    hottest: 12
    text: >
      The city sinks a storey every century and builds another on top. Its former ballrooms may be visited by punt, at
      low water.
  - name: The Old University
    coldest: 4
    hottest: 16
    text: >
      Nine damp courts and a herbarium. The two professors of botany have not spoken for thirty years, except in
      footnotes.
  - name: The Eel Market
    coldest: 3
    hottest: 20
    text: >
      Open from four in the morning until the stock has left. Anything may be bought here, but it will be wrapped
      with an eel.
  - name: The Lost Property
    coldest: 8
    hottest: 17
    text: >
      Nine warehouses of unclaimed cargo, kept by one clerk. Several of the crates have taken root, and one has
      begun to knock.
  - name: The Great Dyke
    coldest: -8
    hottest: 20
    text: >
      Eleven miles of clay, sheep and pumping engines. From the top one looks slightly down on the sea, and a long way
      down on the town.

risks: >
  Spring tides come up through the floors. Fog makes the canals look exactly like the pavements, and in winter both
  freeze. Marsh fever is general, gas leaks are frequent, and the swans are protected by law.

locals: >
  Anyone who has worked a year at the pumps is a Zandermunder, wherever they were born, and the city's eighty thousand
  citizens come from every port with a ship to leave it by. They elect a Burgomaster to wear the chain and a Dyke Reeve
  to make the decisions. Having been ruined once by tulips, they regard orchids much as a reformed drinker regards
  sherry: half the council wants them banned, and the other half is buying. The bargees and pump crews, who keep
  everybody dry, are beginning to ask why they should live on the lowest floors. Never joke about leaks.

associate:
  name: Mr Casimir Oyelaran-Voss
  foible: Cannot pass an auction without nodding agreeably to somebody.
  folly: Is engaged to the daughters of both professors of botany.
  visage: Round and glossy, with a moustache trained on wires.
