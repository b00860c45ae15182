name: Patient Margaret
# The stern is on the left, and port is at the top. Each ladder is as far from its commission as the others are.
deck: |
  _ _ _ _ _ . . . . . . . . . . . . . . . . _ _ _ _ _
  _ _ . . . . . . . . . . . . . . . . . . . . . . _ _
  _ . . . . . s s s s . b b b b . m m m m . . . . . _
  . . w w . . s s s s . b b b b . m m m m . . h h . .
  . . w w . . . . . . . b b b b . . . . . . . h h . .
  . . w w . . g g g g . b b b b . p p p p . . h h . .
  _ . . . . . g g g g . b b b b . p p p p . . . . . _
  _ _ . . . . . . . . . . . . . . . . . . . . . . _ _
  _ _ _ _ _ . . . . . . . . . . . . . . . . _ _ _ _ _
legend:
  .: {name: Open deck, fill: deck, pattern: none, walls: yes}
  w: &cabin {fill: cabin, pattern: none, walls: yes}
  s: *cabin
  g: *cabin
  m: *cabin
  p: *cabin
  h: *cabin
  b: {name: Iron plates, fill: iron, colour: grey, pattern: dots, walls: yes}
  crate: {name: Crates, pattern: crate, colour: timber}
  barrel: {name: Casks, pattern: barrel, colour: timber}
  machine: {name: Machinery, pattern: machine, colour: second, fill: iron}
features:
  crate: E3 E7 V3 V7 J2 J8 Q2 Q8
  barrel: A5 Z5 M1 N1 M9 N9
  machine: L3 O3 L7 O7
doors:
  - D4 east, D6 east, W4 west, W6 west
  - H3 north, I4 south, H7 south, I6 north, S3 north, R4 south, S7 south, R6 north
  - J3 east window, J7 east window, Q3 west window, Q7 west window, C5 west window, X5 east window
  - L5 west locked, O5 east locked, M3 north locked, N7 south locked
  - F1 north open, F9 south open, U1 north open, U9 south open
places:
  - {label: 1, at: C5, name: Wheelhouse,
     text: "The wheel is lashed. Spend an action on it, and you may have the next event rolled again, once."}
  - {label: 2, at: H4, name: Saloon,
     text: "Dinner is still laid, and the tables lie on their sides. Every figure here has cover."}
  - {label: 3, at: H6, name: Galley,
     text: "The cook left the pump primed and the pudding on. Dousing never fails here."}
  - {label: 4, at: S4, name: Mail room,
     text: "Nine tons of other people's news. When fire spreads here, place two fires."}
  - {label: 5, at: S6, name: Purser's office,
     text: "The keys hang by the door. A figure that spends an action here takes one, and from then on never fails to force a lock."}
  - {label: 6, at: X5, name: Fore hold,
     text: "It is dark, and something in it smells of aniseed. Nobody can shoot into it, within it or out of it."}
  - {label: 7, at: O4, name: Boiler room,
     text: "The purser hid both pay chests where no thief would care to look, and locked all four doors. The Stoker starts here."}
ladders:
  - {at: F1, label: W, name: Widows}
  - {at: U1, label: R, name: Revenue}
  - {at: F9, label: U, name: Underwriters}
  - {at: U9, label: M, name: Mudlarks}
chests:
  - {at: L4, label: £}
  - {at: O6, label: £}
