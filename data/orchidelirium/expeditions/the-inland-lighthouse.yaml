title: The Inland Lighthouse
setting: ../settings/tolerable-island.yaml
features: >
  A regulation lighthouse, built in the Cloud Wood through an error in copying, nine miles from the sea and nearly one
  above it. Ravines surround it on three sides. The trees are crusted with barnacles, and there are more shipwrecks
  among them than one would expect.
introduction: >
  You have been climbing through mist for two days, and the moss has started to taste of salt. The firm wants the plant
  that arrived pressed in a lighthouse keeper's letter of complaint. Now a beam sweeps the treetops, and from somewhere
  overhead a voice calls out a sounding. Will you make for the light, follow the anchor chain, or answer?

treasure:
  secret: The lamp's lens is a single diamond as big as a tea urn, sent out from London in the wrong crate.
  orchid: Colourless and many-faceted; it sets fire to its own labels.
  adversary: Mr Obed Sallow, keeper, who has not slept since 1858 and oils the stairs against visitors.
  link: polished by
truth:
  secret: There was no error in copying. A clerk moved the lighthouse on purpose, to lure the cloud ships on to the rocks.
  orchid: A false lantern of a flower, littered with wrecked moths.
  adversary: Mr Lucian Peake, late of the Admiralty, now a dealer in salvage with a harpoon gun.
  link: plotted by
curse:
  secret: Whatever the beam touches believes itself at sea. The ground rolls, the goats get scurvy, and visitors may drown in a meadow.
  orchid: Distinctly green, and always leaning over the nearest rail.
  adversary: Captain Maru, once a beekeeper, who commands a barn and is pressing a crew for it.
  link: embraced by
wonder:
  secret: The clouds are an ocean to somebody. Ships sail upon them by night, keels showing, and let down nets for parrots.
  orchid: Rootless and silver, it floats at the end of a thread.
  adversary: A stranded pilot from above, who fishes for people and throws the small ones back.
  link: mourned by

relationships:
  - {from: treasure, word: Trusts, to: truth}
  - {from: curse, word: Salutes, to: treasure}
  - {from: wonder, word: Blames, to: treasure}
  - {from: truth, word: Supplies, to: curse}
  - {from: truth, word: Fears, to: wonder}
  - {from: curse, word: Loves, to: wonder}

obstacles:
  employer:
    2: The firm's guide has been at the rum, and insists on climbing the hill in tacks.
    3: The mule train leaves on the tide, whatever that means here. Run.
    4: Settle whether the Water Court or the Admiralty has charge of the mist.
    5: Two barns are exchanging broadsides of turnips across your only path.
    6: The firm's instructions end with a request that you all learn to swim.
    7: The keeper has sent a chart, with soundings for the treetops.
    8: Fetch home the Inspector of Lighthouses, who was last seen going upwards.
    9: Record the height of the tide each day, at five thousand feet.
    10: Carry up the keeper's stores, seven years late and chiefly pickled onions.
    J: A rival collector has a day's start, a balloon and your letter of introduction.
    Q: The firm lends you a retired boatswain, who rouses the camp with a rope's end.
    K: The firm has claimed on you as lost at sea, and been paid.
  environs:
    2: A vast hull drifts overhead, and the wood is dark for a quarter of an hour.
    3: A sea cave opens in the hilltop. There is a boat in it, with the oars still wet.
    4: The slope is all shingle, and each wave of mist drags more of it away.
    5: A net of unfamiliar silk closes round your legs and starts to rise.
    6: A waterfall ebbs as you watch, leaving a way through. It will be back.
    7: A schooner is wedged in the treetops, and now so are you.
    8: Moths by the million are making for the lamp, and you are in the fairway.
    9: An anchor the size of a chapel has been dropped across the pass.
    10: Galley scraps lie in drifts. You know none of the bones.
    J: The lifeboat station is swept and ready. Six mugs of cocoa have grown moss.
    Q: The meadow has a swell on it, and the cow ahead of you is treading water.
    K: The hillside pitches and rolls. Loose boulders slide from port to starboard.
  locals:
    2: A goatherd shows you which of the stars are really stern lanterns.
    3: Hill farmers are marching on the lighthouse, carrying a very large curtain.
    4: A press gang of beekeepers rows up the lane in a hay cart.
    5: Two sisters are selling lifebelts by the path, and doing excellent business.
    6: A deacon bars the stile to all who have profited by a wreck.
    7: Castaways from above have built a village, and want no bottom-dwellers in it.
    8: The hamlet is Crossing the Line, and all newcomers must be shaved.
    9: A harbour master demands mooring fees for each of your tents.
    10: The whole parish is waiting under a foundering cloud, with sacks.
    J: Children offer to swap a doubloon, lighter than air, for your hat.
    Q: Mr Peake has bought the path, and claims as salvage whatever falls down on it.
    K: A customs officer wishes to know how you came ashore without a ship.
  messages:
    2: Signal flags hang from a fig tree, spelling something urgent upside down.
    3: The keeper mutters down the stairwell that he would give it all for one nap.
    4: A foghorn sounds, very like the one you heard on leaving home.
    5: A bottle drops from the sky. The letter in it asks if anybody lives down there.
    6: "A shuttered lantern winks from the crag: *Fat one due at midnight. Stand by.*"
    7: A parrot with a harpoon nick in its tail repeats a cry for help.
    8: Mr Peake begs you to dine on the cliff top, and to bring all your lanterns.
    9: An albatross has taken to walking behind you.
    10: Your father has read that you are drowned, and writes to say that he expected it.
    J: A harpoon pins your hat to a tree. It carries a bill for the harpoon.
    Q: The buoys on the ridge now mark a channel over the edge.
    K: Heave to, cries Captain Maru, or she will run out the bees.
  travel:
    2: The compass points straight up, and the moss has closed over your tracks.
    3: The mules are seasick, and decline to go on until it is calmer.
    4: You have just found your sea legs when the beam moves on. Something goes crack.
    5: The path is strewn with excellent sandwiches, each on a hook.
    6: The only way up the cliff is an anchor chain, which is being weighed.
    7: Barnacles cover the road for three miles. Boots last for two.
    8: A wave that nobody can see breaks over the camp, and takes the frying pan.
    9: The ford is six inches deep, but the beam is on it, and it believes otherwise.
    10: A fallen mast spans the ravine. It has been greased, and recently.
    J: The salvaged biscuit is wonderfully light. After luncheon, so are you.
    Q: Every spring on the hill has turned salt since the beam passed.
    K: A reef of wrecked keels walls off the summit, forty feet high and creaking.
  weather:
    2: The light swings full in your faces at the ravine's very edge.
    3: Spray comes over the ridge by the bucketful, with small fish in it.
    4: At noon the great lens catches the sun, and a line of smoke walks towards you.
    5: A pretty white cloud grounds beside the camp. Nine-tenths of it is ice.
    6: A dead calm. The ships hang overhead, dripping tar, and nobody can breathe.
    7: It is blowing a full gale, and the trees are taking in their leaves.
    8: The mist is so thick that somebody rows past in it.
    9: The wind carries a shanty, sung a long way overhead.
    10: Somebody above is throwing out ballast, followed by the furniture.
    J: A rainbow ends at the lamp room, and barrels are being rolled down it.
    Q: There is not a cloud in the sky. Whatever was sailing on them must come down.
    K: Blue fire dances on the tent poles, and overhead they are clearing for action.
