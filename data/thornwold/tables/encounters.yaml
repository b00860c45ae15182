# What the party meets. For a fresh sheet:
#   printkit roll data/thornwold encounter -n 21 --set region=carr --set night=yes -o tonight.pdf
settings:
  region: [downs, carr, thicks]
  night: no

# A deck of 21, so that every sheet has the same mix in another order.
encounter:
  repeats: no
  fields: [kind]
  entries:
    - {kind: Curiosity, copies: 4, when: not night, text: "{{ draw(region ~ ' curiosity') }}"}
    - {kind: Omen, copies: 6, when: night, text: "{{ draw(region ~ ' omen') }}"}
    - {kind: Travel, copies: 4, when: not night, text: "{{ draw(region ~ ' travel') }}"}
    - {kind: Travel, copies: 2, when: night, text: "{{ draw(region ~ ' travel') }}"}
    - {kind: Sign, copies: 4, text: "{{ draw(region ~ ' sign') }}"}
    - {kind: Feature, copies: 3, text: "{{ draw(region ~ ' feature') }}"}
    - {kind: Creature, copies: 6, text: "{{ meeting }}"}

meeting:
  - remember:
      it: draw(region ~ ' creature')
      band: many(it.number, it)
    text: >-
      **{{ band }}**, {{ draw(it.nature ~ ' activity') }}. {{ band.they }} {{ band.are }} {{ reaction }}.
      {{ 'one' if band.count > 1 else band.they }} is known as *{{ draw(it.nature ~ ' name') }}*.
      (As {{ it.fights_as }}. {{ it.habit }})
    printed: A creature of the region. Roll its number, activity, reaction and name.

reaction:
  die: 2d6
  note: Add 1 for a gift. Take 1 away for a drawn axe or a naked flame.
  entries:
    2: set on blood
    3-4: spoiling for a quarrel
    5-6: wary, and slow to give way
    7: busy, and best left alone
    8-9: curious about the party
    10-11: hungry enough to be friendly
    12: in trouble, and glad of help

beast activity:
  title: A beast is…
  die: d8
  repeats: no
  entries:
    - drinking, with an ear cocked
    - tearing open a pedlar's pack
    - trailing a length of snare wire
    - standing guard over a lost child
    - asleep across the only path
    - reeling from fermented sloes
    - digging up something that rings
    - fleeing from the next encounter

folk activity:
  title: Folk are…
  die: d8
  repeats: no
  entries:
    - moving a boundary stone
    - burying something too short for a man
    - frying breakfast, whatever the hour
    - following a map held upside down
    - rehearsing an alibi
    - hauling a door, still locked
    - bargaining with a hole in the ground
    - limping home with half a ladder

uncanny activity:
  title: The uncanny are…
  die: d8
  repeats: no
  entries:
    - pacing out a field with a chain
    - trying on a dead man's boots
    - planting haws in a straight line
    - practising a human laugh
    - waiting beside a table laid for the party
    - unpicking the path and winding it up
    - listening to the ground
    - serving notice on a scarecrow

beast name:
  title: Beasts
  die: d12
  repeats: no
  entries: [Old Tithe, Half-Ear, Madam, the Curate, Soot, Twice-Shot, Button, the Widow, Gaffer, Mutton, Long Tom, Sixpence]

folk name:
  title: Folk
  die: d12
  repeats: no
  entries:
    [Stook, Old Pleach, Tench, Young Hurdle, Flint, Withy, Honest Yelm, Garner, Red Rudd, Spile, Lucky Dray, Teasel]

uncanny name:
  title: Uncanny
  die: d12
  repeats: no
  entries:
    [Aforesaid, Mr Latterly, Quit-Rent, Little Hereafter, Sloe Joan, Peppercorn, the Remainder, Whereas, Lady Day,
     Nobody's Aunt, Arrears, Tom Thereof]
