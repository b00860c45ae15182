# The Thicks.
thicks curiosity:
  title: Curiosities
  die: d6
  repeats: no
  entries:
    - A kitchen, whole, thirty feet up an oak. The kettle is just coming to the boil.
    - A shrike's larder of spiked beetles, a mouse, and {{ many(d3, 'very small hat') }}.
    - An axe, grown over to the haft. The tree has carved its own name on the handle.
    - One bough in blossom, one in fruit, one bare. It is a different month under each.
    - A felled trunk whose rings are lines of writing. The outermost mentions you.
    - A suit of armour with a holly growing up through it. It has been promoted twice.

thicks travel:
  title: Travel events
  die: d6
  repeats: no
  entries:
    - The path closes behind you, politely, like a shop. There is no going back this way today.
    - Thorns take a toll of {{ many(d4, 'button') }} from each of you, and of blood from any who refuse.
    - A hollow way runs under the roots. It saves a watch, if you will go on hands and knees.
    - You meet your own tracks. Something barefoot has been stepping carefully in them.
    - A bough drops without a breath of wind. Whoever last cut green wood must dodge it.
    - A rain of acorns, which sprout where they land. Check pockets, hoods and wounds.

thicks sign:
  title: Signs
  die: d6
  repeats: no
  entries:
    - Ten yards of hedge, perfectly laid, this week, by someone left-handed.
    - A summons on a dock leaf, pinned with a thorn. The name is still blank.
    - Bark rubbed away at the height of an upstairs window.
    - May blossom on the ground, out of season, in a line like a train of a dress.
    - Charcoal smoke, and under it a smell of burnt hair.
    - An owl pellet with a thimble in it.

thicks feature:
  title: Hex features
  die: d6
  repeats: no
  entries:
    - "**A hollow yew** that sleeps six. Nothing hunts there, by an old agreement."
    - "**A swallowed farm.** The cellar holds {{ many(d6, 'cask') }} of cider, and the farmer."
    - "**A hedger's bothy**, with a whetstone, dry gloves and a rota for the coming week."
    - "**A well with roots for a rope.** It raises whatever you last threw away."
    - "**A pollard with steps cut in it.** From the top, map all six hexes around."
    - "**A stile with no wall.** Cross it backwards to come out at the Hayward's Gap."

thicks omen:
  title: Omens, by night
  die: d6
  repeats: no
  entries:
    - The trees change places, with apologies. Every blaze you cut now points the wrong way.
    - A nightingale sings the last thing that one of you said in anger, beautifully.
    - Rotten wood glows along the ground, marking out the rooms of a great house.
    - The firewood puts out leaves and begs, in a small voice, to see its mother.
    - A court sits in the canopy. The case is the party, and it is going badly.
    - By dawn a briar has grown through every buttonhole, without scratching anyone.

thicks creature:
  title: Creatures
  die: d6
  repeats: no
  fields: [number, nature, fights as, habit]
  entries:
    1:
      - {when: not night, text: unpaid hedger, pronoun: she, number: "{{ d6 }}", nature: folk, fights as: veteran,
         habit: "Still at work. Can tell you the arrears to a penny."}
      - {when: night, text: poacher, pronoun: he, number: "{{ d3 }}", nature: folk, fights as: scout,
         habit: "Left his shadow at home as an alibi."}
    2:
      - {when: not night, text: charcoal burner, pronoun: he, number: "{{ d4 }}", nature: folk, fights as: commoner,
         habit: "Has not slept since the stack began talking."}
      - {when: night, text: usher owl, number: "{{ d2 }}", nature: uncanny, fights as: harpy,
         habit: "Asks *who*. Whoever answers is summoned."}
    3:
      - {when: not night, text: honey bear, number: 1, nature: beast, fights as: bear,
         habit: "Has a hive in its ribs. The bees do the thinking."}
      - {when: night, text: moss wolf, number: "{{ 2d4 }}", nature: beast, fights as: wolf,
         habit: "A green boulder by day. You may have sat on it."}
    4: {text: thorn bailiff, number: "{{ d4 }}", nature: uncanny, fights as: knight,
        habit: "Seizes anything wooden. Gives a receipt."}
    5: {text: orchard boar, number: "{{ d3 }}", nature: beast, fights as: boar,
        habit: "A crab tree grows on its back. The fruit heals."}
    6: {text: oak child, number: "{{ d6 }}", nature: uncanny, fights as: goblin,
        habit: "Ninety years old. Wants to play, for keeps."}
