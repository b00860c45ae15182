# The hex map. Its numbered places are in regions.yaml.
grid: |
  b t t b x x o o o x x x
  t t b b x o o o o o x x
  t b b t x x o o o o x a
  t t b t x x x o o x x a
  t t t t b x x x x x a a
  b t t b b b x x x a a r
  b b t t t b f a a a r r
  t t t t t f f a r r w r
  t t b t f f f r r w w r
  t t t f f f f f r r w r
  t t f f f f f r r a r r

legend:
  t: {name: "Downs: turf", fill: "#f5efcf", pattern: hills, colour: "#b09a55"}
  b: {name: "Downs: beech", fill: "#ead9a0", pattern: trees, colour: "#a08535"}
  r: {name: "Carr: reed", fill: "#dfeeeb", pattern: marsh, colour: "#6b9c98"}
  a: {name: "Carr: alder", fill: "#bcd8d3", pattern: trees, colour: "#5b8f8b"}
  x: {name: "Thicks: thorn", fill: "#d5e2bb", pattern: crosshatch, colour: "#a3b884"}
  o: {name: "Thicks: oak", fill: "#b3cb9b", pattern: trees, colour: "#5f8250"}
  f: {name: Fields, fill: "#fdfbf4", pattern: grass, colour: "#b5ad8e"}
  w: {name: Mere, fill: "#b7d3e6", pattern: waves, colour: water}

hedge: [
  0501-0401, 0502-0401, 0502-0402, 0503-0402, 0503-0403, 0504-0505, 0504-0403, 0504-0404, 0604-0505, 0605-0606,
  0605-0505, 0605-0506, 0706-0707, 0706-0606, 0806-0807, 0806-0707, 0806-0907, 0906-0907, 0906-1006, 1004-1105,
  1005-1006, 1005-1105, 1005-1106, 1103-1203, 1104-1105, 1104-1203, 1104-1204, 1202-1203,
]
gap: 0706-0606 open

town: {at: "0610", label: L, name: Latchgate}

# None runs due north, where it would cross the hexes' numbers.
roads:
  - name: Road
    through: 0111 0210 0310 0409 0510 0610 0710 0809 0709 0608 0508 0407 0507 0606 0706
    line: double
    colour: brown
  - {name: Track, through: 0407 0307 0206 0106 0205 0305 0404 0304 0203 0103 0202, line: dashed, colour: brown}
  - {through: 0409 0309 0209, line: dashed, colour: brown}
  - {through: 0808 0909 0809 0910, line: dashed, colour: brown}
river: {name: Eelbrook, through: 0703 0803 0904 0804 0905 1005 0906 1006 1107 1007 1108, colour: water}

# The players' map starts with only these hexes filled in.
known:
  .: 0101:1211
  t: 0111 0210 0310 0409 0508 0407 0507
  b: "0606"
  r: "0809"
  f: 0311:0711 0410:0810 0509:0709 0608:0708 0707
