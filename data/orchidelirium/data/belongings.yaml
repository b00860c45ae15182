treasure:
  2: {name: Glass beads, gloss: "Venetian, you say"}
  3: {name: Ribbons, gloss: "Alarmingly mauve"}
  4: {name: Musical instrument, gloss: You know one tune}
  5: {name: Wallet of bank notes, gloss: "Damp, but legal"}
  6: {name: Purse of coin, gloss: Clinks when you hide}
  7: {name: Music box, gloss: Starts by itself}
  8: {name: Rolled oil painting, gloss: Not your ancestor}
  9: {name: Lock of hair, gloss: "Priceless, to you"}
  10: {name: Gold rings, gloss: All of them returned}
  J: {name: Stamps, gloss: "One short of the set"}
  Q: {name: Letter from the Queen, gloss: "Brief, and not warm"}
  K: {name: Religious book, gloss: Would stop a bullet}
truth:
  2: {name: Tobacco, gloss: Repels company}
  3: {name: Biscuits & tea, gloss: The last defence}
  4: {name: Snuff, gloss: Not to be sneezed at}
  5: {name: Opium pipe, gloss: Your doctor's idea}
  6: {name: Cure-all medicine, gloss: Also strips varnish}
  7: {name: Fortifying alcohol, gloss: For the specimens}
  8: {name: Anti-venom, gloss: For one snake only}
  9: {name: First aid kit, gloss: "Lint and optimism"}
  10: {name: Water canister, gloss: Tastes of canister}
  J: {name: Matches and tinder, gloss: Dry when last seen}
  Q: {name: Chocolate, gloss: Nobody need know}
  K: {name: Mint imperials, gloss: Hard as grapeshot}
curse:
  2: {name: Knives, gloss: One is for fish}
  3: {name: Cutlass, gloss: The Navy has others}
  4: {name: Revolver, gloss: "Generally goes off"}
  5: {name: Whip, gloss: Mind your own ear}
  6: {name: Rifle, gloss: Pulls to the left}
  7: {name: Pair of pistols, gloss: For settling debates}
  8: {name: Truncheon, gloss: Ex-constabulary}
  9: {name: Bow and arrows, gloss: Second prize at Bath}
  10: {name: Bottle of poison, gloss: "Mostly labelled"}
  J: {name: Machete, gloss: "For serious pruning"}
  Q: {name: Sword cane, gloss: Looks respectable}
  K: {name: Fireworks, gloss: Keep from the cook}
wonder:
  2: {name: Walking stick, gloss: "Good for prodding"}
  3: {name: Travel writing desk, gloss: One secret drawer}
  4: {name: Brass telescope, gloss: Magnifies bad news}
  5: {name: Dowsing pendulum, gloss: Infallible near rivers}
  6: {name: Sporting equipment, gloss: "Bat, mallet or rod"}
  7: {name: Valise of pills, gloss: Sorted by colour}
  8: {name: Ropes and nets, gloss: At present one knot}
  9: {name: Pencil and notebook, gloss: "For last words"}
  10: {name: Hook for a hand, gloss: Never yet mislaid}
  J: {name: Umbrella, gloss: "Roof, rapier and sail"}
  Q: {name: Painting set, gloss: Short of green}
  K: {name: Climbing apparatus, gloss: Only dropped once}
