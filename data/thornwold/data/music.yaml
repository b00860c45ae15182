# Each code opens a public web search for the cue's words. To use your own playlist, give the cue a link:
#   Travel: {words: slow pastoral fiddle, when: …, link: "https://example.org/my-playlist"}
search: https://duckduckgo.com/?q=

cues:
  downs:
    Travel: {words: pastoral fiddle and oboe, when: "Open sky and long views. Start it as the road climbs."}
    Camp: {words: wind and sheep bells sounds, when: "Keep it low. Stop it dead when the wind drops."}
    Peril: {words: morris drum and pipe fast, when: "A dance tune with nobody dancing. Louder each round."}
    Wonder: {words: bronze age horn music, when: "A barrow opens, or the Horse lifts its head."}
  carr:
    Travel: {words: slow bass clarinet solo, when: "Poling through reeds, with no horizon at all."}
    Camp: {words: marsh frogs night sounds, when: "Pause it for one breath before anything arrives."}
    Peril: {words: bowed double bass drone, when: "Something under the punt, and the water rising."}
    Wonder: {words: half muffled church bells, when: "The drowned church. Play it from another room."}
  thicks:
    Travel: {words: viol consort fantasia, when: "Many voices, all tangled, none in a hurry."}
    Camp: {words: creaking trees owl sounds, when: "Let it run a full minute before you speak."}
    Peril: {words: harpsichord toccata minor, when: "The bailiffs, advancing in good order."}
    Wonder: {words: glass harmonica adagio, when: "Save it for the Dowager. Play it only once."}
