# Every herb is imaginary. The herb cards are made from this table; "picture" is a file in art/herbs/.
settings:
  terrain: [turf, beech, reed, alder, thorn, oak]

foraging:
  die: poker hand
  note: Spend a watch. Draw five cards and change up to three, or none in winter. The odds are for the first five.
  entries:
    High card: "Nettles and a wet knee: food for one."
    Pair: Food for {{ d4 + 1 }}, or a dose of the common herb.
    Two pair: "Roll for a herb: one dose."
    Three of a kind: "Roll for a herb: {{ many(d4 + 1, 'dose') }}."
    Straight: A deer path. Roll for a herb, and cross the next hex free.
    Flush: "Somebody's garden: two doses of all three. They saw you."
    Full house: A hollow tree with honey, a dry bed and the rare herb.
    Four of a kind: A bed of the rare herb, good for a dose every week.
    Straight flush: The wood makes you a gift of anything that grows.

herb:
  title: Herbs
  die: d6
  fields: [picture, price, look, use, catch]
  entries:
    1-3:
      - {when: {terrain: turf}, text: Shepherd's wink, picture: shepherds-wink, price: 1,
         look: "A blue eye in the grass, which shuts when you look at it.",
         use: "Chew it to keep watch all night and still be rested.", catch: "One eye sleeps through the next day."}
      - {when: {terrain: beech}, text: Hushwort, picture: hushwort, price: 1,
         look: "Felted grey leaves, on which the rain makes no noise.",
         use: "Line your boots with it to walk unheard for a watch.", catch: "Nobody hears you call for help."}
      - {when: {terrain: reed}, text: Ague candle, picture: ague-candle, price: 1,
         look: "A brown spike that shivers on the stillest day.",
         use: "Burn it to break a fever, or clear a camp of midges.", catch: "You smell of kipper for a week."}
      - {when: {terrain: alder}, text: Dryfoot, picture: dryfoot, price: 1,
         look: "Round, waxy leaves, with a ring of dust beneath.",
         use: "Rub it on anything to keep the water out for a day.", catch: "On the lips, it stops you drinking."}
      - {when: {terrain: thorn}, text: Hedger's stitch, picture: hedgers-stitch, price: 2,
         look: "A wiry climber that sews its neighbours together.",
         use: "Lay it on a cut to close it, as a night's rest would.", catch: "The scar needs pruning each spring."}
      - {when: {terrain: oak}, text: Beggar's loaf, picture: beggars-loaf, price: 1,
         look: "A crusty brown cap, warm at the break of day.",
         use: "Toast it for a whole day's food.", catch: "You cannot refuse anyone who asks for half."}
    4-5:
      - {when: {terrain: turf}, text: Lark's ladder, picture: larks-ladder, price: 5,
         look: "Paired leaves, like rungs, going up to nothing much.",
         use: "Drink the tea to weigh no more than a hat for ten minutes.", catch: "Mind the wind."}
      - {when: {terrain: beech}, text: Parson's doubt, picture: parsons-doubt, price: 6,
         look: "White bells that shake their heads.",
         use: "Wear a sprig: it rings at the first lie told near it.", catch: "Yours count."}
      - {when: {terrain: reed}, text: Eelbreath, picture: eelbreath, price: 6,
         look: "Slick ribbons that wave against the current.",
         use: "Hold it in your cheek to breathe water for an hour.", catch: "And only water, for the whole hour."}
      - {when: {terrain: alder}, text: Widow's lamp, picture: widows-lamp, price: 4,
         look: "Papery lanterns, each with a cold spark inside.",
         use: "Crush one for a night's light that only you can see.", catch: "You and the dead."}
      - {when: {terrain: thorn}, text: By-your-leave, picture: by-your-leave, price: 8,
         look: "A pale briar rose whose thorns all point away.",
         use: "Hold it up and ask nicely. The thorns part for one hex.", catch: "The Dowager learns your name."}
      - {when: {terrain: oak}, text: Gossip fern, picture: gossip-fern, price: 5,
         look: "Fronds curled like ears, leaning towards the path.",
         use: "Uncurl a frond to hear all that was said here yesterday.", catch: "It tells the next comer about you."}
    6:
      - {when: {terrain: turf}, text: King's pillow, picture: kings-pillow, price: 20,
         look: "Purple globes, found only on the south side of a grave.",
         use: "Sleep on it to ask whoever lies below three questions.", catch: "They ask three back."}
      - {when: {terrain: beech}, text: Yesterbell, picture: yesterbell, price: 30,
         look: "Withers at dawn, blooms at noon and is a bud by dusk.",
         use: "Ring it to take back the last minute.", catch: "You lose a happy hour from long ago."}
      - {when: {terrain: reed}, text: Ferryman's penny, picture: ferrymans-penny, price: 40,
         look: "Silver discs, each with a faint, worn face.",
         use: "Put it under the tongue of one dead less than an hour. They wake.", catch: "It is a loan."}
      - {when: {terrain: alder}, text: Mother-of-fog, picture: mother-of-fog, price: 15,
         look: "A great white seed head, gently steaming.",
         use: "Blow it to fill the hex with fog until sunset.", catch: "It follows you about, wanting to help."}
      - {when: {terrain: thorn}, text: Dowager's tear, picture: dowagers-tear, price: 35,
         look: "A clear berry among the black, salt to the taste.",
         use: "Swallow it to be quit of one oath, curse or debt.", catch: "It passes to your next of kin."}
      - {when: {terrain: oak}, text: Slow crown, picture: slow-crown, price: 25,
         look: "A golden umbel that opens one floret a year.",
         use: "Steep it for skin like bark, as good as plate, for a day.", catch: "Stand still for long and you root."}
