# Each key is a choice of "region" in tables/encounters.yaml, a colour in layouts/house.yaml and a picture in art/.
downs:
  name: The Whistling Downs
  short: Downs
  senses: Thyme, sheep bells, cloud shadows, and a wind that knows one tune.
  known:
    - Bare chalk hills, with beeches in the folds. The going is good, and everything can see you coming.
    - Shut every gate, whether or not it has a fence.
    - If a woman you do not know asks to borrow fire, lend it.
  places:
    - {at: "0409", label: 1, name: Toll House,
       text: "Keeper Amory Gault has new teeth, a new roof and eleven years of hedgers' wages under the floor. He has not dared spend the rest."}
    - {at: "0209", label: 2, name: Tally Fair,
       text: "Shepherds meet each full moon to swap strays. Anything lost on the downs turns up in a pen here, and must be described exactly."}
    - {at: "0407", label: 3, name: Empty Horse,
       text: "A horse-shaped patch of turf where the chalk one used to be. Scour its bed clean and it will carry you anywhere, once, by night."}
    - {at: "0205", label: 4, name: Long Barrow,
       text: "The king who signed the lease sleeps on **the first piece**. He will swap it for a better pillow, and news of how he is remembered."}
    - {at: "0403", label: 5, name: Knapper's Pits,
       text: "Four hundred flint shafts, joined below. One gallery passes under the Hedge. Roots have begun using it in the other direction."}
    - {at: "0202", label: 6, name: Cold Harbour,
       text: "A roofless inn, where nine scarecrows keep the beacon lit and drill with hoes. They want an officer."}
carr:
  name: The Sunken Carr
  short: Carr
  senses: Mint and mud, black water, a bittern like someone blowing in a jug.
  known:
    - Reed beds and alder swamp, where there were three villages. Hire a guide, and pay in salt.
    - Never whistle after dark, or follow anyone who does.
    - Say nothing in front of a heron that you do not mean.
  places:
    - {at: "0808", label: 7, name: Eelbrook Mill,
       text: "Miller Bettany Roach grinds haws for the wood, and is paid in being left till last. She would change sides for a better offer."}
    - {at: "0910", label: 8, name: Highshoes,
       text: "Sixty people on stilts, in houses on stilts. To touch the ground is a disgrace. Punts for hire; the only dry gunpowder for miles."}
    - {at: "1007", label: 9, name: Great Sluice,
       text: "Rusted shut, and guarded by iron geese. Open it and the mere drains for one day, into Latchgate's cellars."}
    - {at: "1109", label: 10, name: Drowned Church,
       text: "Four fathoms down. **The second piece** is dry in the parish chest. The ringers will give it up for one full peal, of three hours."}
    - {at: "1105", label: 11, name: Heronry,
       text: "Every promise made in the parish is filed here, in nests. A search costs one fish. A copy costs a promise."}
    - {at: "1111", label: 12, name: Brandy Hole,
       text: "The smugglers' haunted house has lately become haunted. They will give a cask to whoever finds out which ghost is not staff."}
thicks:
  name: The Thicks
  short: Thicks
  senses: Green dusk, leaf mould, may blossom, and the creak of something being patient.
  known:
    - The old wood, inside the Hedge. A league a day is good going, and it may not be the one you chose.
    - Burn only what has fallen, and thank it.
    - If an owl asks who, it is not a figure of speech.
  places:
    - {at: "0706", label: 13, name: Hayward's Gap,
       text: "The only gate in forty feet of laid thorn. A pair of gloves lies folded on the post. Whoever puts them on is the deputy."}
    - {at: "0604", label: 14, name: Nether Latch,
       text: "A village swallowed in one night. Its people are alive inside the trees, comfortable, and divided about being rescued."}
    - {at: "1004", label: 15, name: Black Hearths,
       text: "The burners' camp. Their oldest stack has smouldered for a century and gives true prophecies, all about fires."}
    - {at: "0702", label: 16, name: Court Leet,
       text: "Twelve oaks and an owl. The Hayward, Joan Tarry, has kept the case going for eleven years. **The third piece** is her last exhibit."}
    - {at: "1102", label: 17, name: Nursery,
       text: "Rows of saplings, each labelled with the name of a house in Latchgate. The labels could be swapped."}
    - {at: "0903", label: 18, name: The Dowager,
       text: "The first thorn, in white all year. She is exact, tired and not unkind. She misses being trimmed, and will never say so."}
