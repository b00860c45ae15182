# The Sunken Carr.
carr curiosity:
  title: Curiosities
  die: d6
  repeats: no
  entries:
    - A weathercock at ankle height, turning. The rest of the church is underneath.
    - An eel trap holding {{ many(d4, 'wedding ring') }} and a very tired eel.
    - A cut alder, bleeding red. It has been bandaged with a good linen shirt.
    - Bubbles rise in a row. Each bursts with one word of the parish accounts.
    - A pair of stilts, upright in the mud, with the boots still strapped on.
    - Frogspawn in which every egg holds the same tiny, lighted window.

carr travel:
  title: Travel events
  die: d6
  repeats: no
  entries:
    - The ground was a raft of moss, and is now adrift. Leave by a random side of the hex.
    - The leader sinks to the ribs. The mud will take a boot, a pack or an hour.
    - A punt, tied up, with a slate that says *Back Thursday*. It halves the time through reeds.
    - Midges. Nobody rests tonight without smoke, and smoke brings company.
    - The causeway lacks {{ many(d6 + 2, 'plank') }}. They are stacked on the far side, with a price.
    - A sluice opens upstream. There are ten minutes to find a tree.

carr sign:
  title: Signs
  die: d6
  repeats: no
  entries:
    - A lane of flattened reeds, as wide as a wagon, with no ruts.
    - Every frog stops at once. Then one clears its throat.
    - Wet footprints on top of the water, slowly filling.
    - A heron's feather, cut to a nib and inky.
    - Rushlights in a ring, burnt down, around a child's stool.
    - A bell tolls below. The ripples arrive before the sound.

carr feature:
  title: Hex features
  die: d6
  repeats: no
  entries:
    - "**A wind pump.** Mend it, and the hex drains in a week, showing {{ many(d4, 'roof') }}."
    - "**A duck decoy**, with netted tunnels. The fourth is tall enough for people."
    - "**A peat cutting** with a leathery man in it, who gives sound, outdated directions."
    - "**An island of old oyster shells**: the only dry bed for miles, and a noisy one."
    - "**A warm spring.** A soak cures ague, and loosens one secret."
    - "**A willow hung with keys.** Leave one, take one. Each fits something nearby."

carr omen:
  title: Omens, by night
  die: d6
  repeats: no
  entries:
    - Eels cross the path in thousands, going somewhere in good order. They ignore a follower.
    - The moon in the water is a different shape from the moon in the sky.
    - Evensong rises from the mere. They are short of a tenor, and ask for one by name.
    - Your fire burns green, and shows where the water will stand by morning.
    - A lit barge passes with a wedding aboard. The bride mouths *help* or *hello*.
    - Each sleeper wakes with a wet coin under the tongue. The fare has been paid.

carr creature:
  title: Creatures
  die: d6
  repeats: no
  fields: [number, nature, fights as, habit]
  entries:
    1:
      - {when: not night, text: eel catcher, pronoun: she, number: "{{ d4 }}", nature: folk, fights as: commoner,
         habit: "Walks on stilts. Guides for salt, never for coin."}
      - {when: night, text: brandy runner, pronoun: he, number: "{{ d6 }}", nature: folk, fights as: bandit,
         habit: "Dresses as a ghost, and is terrified of them."}
    2:
      - {when: not night, text: leech doctor, pronoun: he, number: 1, nature: folk, fights as: acolyte,
         habit: "Draws off a fever or a memory. Sells both."}
      - {when: night, text: lantern man, number: "{{ d3 }}", nature: uncanny, fights as: wisp,
         habit: "Comes to a whistle. Leads you to its own bones."}
    3:
      - {when: not night, text: notary heron, number: "{{ d2 }}", nature: uncanny, fights as: spearman,
         habit: "Witnesses any promise, and enforces it."}
      - {when: night, text: drowned ringer, number: "{{ d8 }}", nature: uncanny, fights as: ghoul,
         habit: "Has a rope, and needs one more for the peal."}
    4: {text: otter, number: "{{ d6 }}", nature: beast, fights as: dog,
        habit: "Steals one thing and leaves a fish of equal value."}
    5: {text: iron goose, number: "{{ 2d4 }}", nature: beast, fights as: guard,
        habit: "Rusty, loud and loyal to whoever oils it."}
    6: {text: peat ox, number: "{{ d3 }}", nature: beast, fights as: bull,
        habit: "Smoulders. Always knows where the ground is firm."}
