# The sky, the camp and the town.
settings:
  season: [spring, summer, autumn, winter]

weather:
  die: 2d6
  note: "**Slow:** each hex takes a watch longer. **Blind:** roll to get lost, even on the road. **Raw:** no rest without a fire."
  entries:
    2:
      - {when: {season: spring}, text: "Blackthorn snow. **Raw, slow.**"}
      - {when: {season: summer}, text: "Hail like pigeons' eggs. **Slow.**"}
      - {when: {season: autumn}, text: "A gale, felling trees. **Raw, slow.**"}
      - {when: {season: winter}, text: "Blizzard. **Raw, slow, blind.**"}
    3-4:
      - {when: {season: spring}, text: "Rain, and ditches full. **Slow.**"}
      - {when: {season: summer}, text: Thunder walking about.}
      - {when: {season: autumn}, text: "Fog to the treetops. **Blind.**"}
      - {when: {season: winter}, text: "Sleet, sideways. **Raw, slow.**"}
    5-6:
      - {when: {season: spring}, text: Showers and torn blue sky.}
      - {when: {season: summer}, text: "Close, grey and full of flies."}
      - {when: {season: autumn}, text: "Drizzle that gets in. **Raw.**"}
      - {when: {season: winter}, text: "A low, iron sky. **Raw.**"}
    7-8:
      - {when: {season: spring}, text: Mild. You can hear things grow.}
      - {when: {season: summer}, text: "Warm, with high, idle clouds."}
      - {when: {season: autumn}, text: Still and gold; smoke stands up.}
      - {when: {season: winter}, text: "Hard frost; the fen bears. **Raw.**"}
    9-11:
      - {when: {season: spring}, text: "Mist until the birds stop. **Blind.**"}
      - {when: {season: summer}, text: "Heat that hums. **Slow.**"}
      - {when: {season: autumn}, text: A wind full of leaves.}
      - {when: {season: winter}, text: "New snow, all tracks. **Raw.**"}
    12:
      - {when: {season: spring}, text: Petals fall. The wood gains a hex.}
      - {when: {season: summer}, text: The sun sticks. Gain a watch.}
      - {when: {season: autumn}, text: Gossamer shows hidden paths.}
      - {when: {season: winter}, text: Words freeze until the thaw.}

camp event:
  title: In camp
  die: d12
  repeats: no
  entries:
    - The tent pegs have taken root. It will be a coppice by spring.
    - A stranger asks to share the fire, and sits with his back to it. He leaves good advice.
    - Mice carry off {{ many(d3, 'ration') }}, and leave a receipt.
    - Two of you have the same dream, from opposite sides of a door.
    - A companion talks in their sleep, in the language of deeds, with pauses for replies.
    - One more bowl is dirty than there were people at supper.
    - The watch hears a billhook at work, far off, until just before dawn.
    - A fox lays a glove by the fire, and waits to be followed.
    - Somebody's old wound has a green shoot in it. It does not hurt.
    - It is a companion's birthday. They have told nobody, and mind very much.
    - A good fire, a dry bed, a story worth hearing. Each companion clears a box.
    - You wake one hex from where you lay down, neatly tucked in.

town event:
  title: In Latchgate
  die: d12
  repeats: no
  entries:
    - An oak has come up through the bakery overnight. Bread is double.
    - Hiring fair. {{ many(d4, 'companion') }} can be had at half wages.
    - The vestry meets to blame somebody. Strangers are warmly invited.
    - A family is leaving, and sells a mule, a clock and a deed for {{ 2d6 }} shillings.
    - The bounds are beaten. The procession comes back {{ many(d3, 'choirboy') }} over.
    - A rival party has sold the parish a false map. All maps are now suspect.
    - A thorn bailiff stands in the market, waiting for the clerk to finish his lunch.
    - The Crown's reply has come. It asks for the request again, on the right form.
    - A wedding at the Slasher and Glove. The groom's side is all under one green veil.
    - Every chair in town is in bud. The joiner has barricaded himself in.
    - A preacher is handing out torches. The wind is towards the thatch.
    - Someone lost eleven years ago walks in, and asks if the kettle has boiled.

rumour:
  title: Rumours
  die: d12
  repeats: no
  fields: [truth]
  entries:
    - {truth: "True", text: "The wood is not invading. It is the landlord, and the lease is up."}
    - {truth: "True", text: "The lease was cut in three, and the edges must be matched to renew it."}
    - {truth: Half, text: "The Hayward is dead. They found her gloves at the Gap."}
    - {truth: "False", text: "Fire will do it. One dry summer and a bit of nerve."}
    - {truth: "True", text: "The king under Long Barrow uses a parchment as a pillow."}
    - {truth: Half, text: "The drowned church rings by itself before a death."}
    - {truth: "True", text: "Never promise anything in front of a heron."}
    - {truth: "False", text: "Turn your coat inside out and the bailiffs cannot see you."}
    - {truth: "True", text: "The hedgers' wages did leave the Treasury. They got as far as the Toll House."}
    - {truth: Half, text: "The Dowager wants a child a year. It was always so."}
    - {truth: "True", text: "The miller at Eelbrook has not ground corn in years, but the wheel turns."}
    - {truth: "False", text: "There is nothing in the middle of the wood but more wood."}
