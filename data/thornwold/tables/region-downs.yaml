# The Whistling Downs. Each region has the same six tables, which "encounter" finds by name.
downs curiosity:
  title: Curiosities
  die: d6
  repeats: no
  entries:
    - A gate with no fence. The sheep queue to go through it, and come out shorn.
    - A flint with a hole in it. Seen through the hole, every field is forest.
    - "{{ many(d4 + 1, 'lark') }} hanging silent in the air, as if on nails. They drop and sing when touched."
    - A shepherd's crook, driven into the turf and in leaf. It points to the nearest lost thing.
    - Yesterday's conversation, arriving on the wind. One voice too many joins in.
    - A ring of snail shells, graded by size, with a gap left for something as big as a cartwheel.

downs travel:
  title: Travel events
  die: d6
  repeats: no
  entries:
    - Cloud sits down on the hill. Rope together, or someone ends the watch in the next hex.
    - The turf gives way over a flint mine, {{ d4 * 10 }} feet deep. The antler picks are still warm.
    - A green road runs dead straight your way. Cross this hex in half the time.
    - A flock of {{ 3d6 * 10 }} sheep takes you for its shepherd, and will not be told.
    - The wind gets into a pack and makes off with the most important paper in it.
    - The dry valley is suddenly a river. Wade and spoil a day's food, or lose a watch.

downs sign:
  title: Signs
  die: d6
  repeats: no
  entries:
    - Wool on a thorn, twelve feet from the ground.
    - Hoofprints of wet chalk, each the size of a supper table.
    - A row of haws, newly heeled in, marching straight for Latchgate.
    - A tally stick, snapped. The notches count the party, and one more.
    - A barrow with its doorstep freshly scrubbed.
    - Beacon smoke from Cold Harbour, where nobody has lived for years.

downs feature:
  title: Hex features
  die: d6
  repeats: no
  entries:
    - "**A dew pond** that reflects tomorrow's sky. Roll the weather early."
    - "**A hut on wheels**, with a stove and two bunks. It is always a little further downhill."
    - "**A blowing stone.** One good breath is heard for three hexes, and answered from one."
    - "**A turf maze.** Whoever walks it to the middle cannot be tracked until dawn."
    - "**A lime kiln**, still hot. A sack of its lime stops a thorn growing for a year."
    - "**A beech carved with lovers' names**, some of whom have yet to meet."

downs omen:
  title: Omens, by night
  die: d6
  repeats: no
  entries:
    - Lamps move in the valley, along the streets of a village that is not there by day.
    - Someone is counting sheep, close by. Whoever hears twenty sleeps until noon.
    - The chalk shines like milk. Travel as by day, and be seen for miles.
    - Fiddles under the hill. They stop if anyone taps a foot, and a door opens.
    - A star falls in the next hex. It is worth {{ 2d6 * 10 }} shillings, and others saw it too.
    - The wind drops for the first time in years, and you hear what it was covering.

downs creature:
  title: Creatures
  die: d6
  repeats: no
  fields: [number, nature, fights as, habit]
  entries:
    1:
      - {when: not night, text: drover, pronoun: he, number: "{{ d6 }}", nature: folk, fights as: bandit,
         habit: "Trades news for news, and counts the change."}
      - {when: night, text: sheep thief, pronoun: she, number: "{{ d4 + 1 }}", nature: folk, fights as: bandit,
         habit: "Wears a fleece, and bleats if challenged."}
    2:
      - {when: not night, text: Crown surveyor, pronoun: she, number: "{{ d3 }}", nature: folk, fights as: commoner,
         habit: "Has orders to find that nothing is wrong."}
      - {when: night, text: barrow wife, pronoun: she, number: "{{ d2 }}", nature: uncanny, fights as: wight,
         habit: "Calls to borrow fire. Repays in grave gold."}
    3:
      - {when: not night, text: hour hare, number: "{{ d4 }}", nature: beast, fights as: cat,
         habit: "Whoever chases one comes back at dusk."}
      - {when: night, text: chalk horse, number: 1, nature: uncanny, fights as: elephant,
         habit: "Flat, and a furlong from nose to tail. Dreads rain."}
    4: {text: bell ram, number: "{{ d3 }}", nature: beast, fights as: boar,
        habit: "Charges anything that rings, coin included."}
    5: {text: masterless sheepdog, number: "{{ 2d4 }}", nature: beast, fights as: wolf,
        habit: "Herds travellers into a fold, and keeps them."}
    6: {text: strayed scarecrow, number: "{{ d4 }}", nature: uncanny, fights as: zombie,
        habit: "Lost its field to the wood. Wants work."}
