# What the booklet, the plan and the cards share, under any theme.
colours:
  second: "#26323c"
  timber: "#6e4f2a"
  deck: "#fbf4e4"
  cabin: "#ffffff"
  iron: "#e9ecee"
  widows: "#4d2c5e"
  revenue: "#1c4a7a"
  underwriters: "#26323c"
  mudlarks: "#35602f"

words: {map-open: Ladder}

parts:
  # The deck, with squares `square` points across, on its hull. It is 28.5 squares wide and 9.8 tall.
  ship:
    - width: "{{ 28.5 * square }}"
      height: "{{ 9.8 * square }}"
      place: centre
      canvas:
        - {image: art/hull.svg, width: 100%, height: 100%, decoration: yes}
        # A map keeps 2.5 pt clear round its cells.
        - {part: deck, x: "{{ 1.15 * square - 2.5 }}", y: "{{ 0.4 * square - 2.5 }}", width: "{{ 26 * square + 5 }}",
           cell: "{{ square }}", show: map, names: "{{ square >= 72 }}",
           coordinates: "{{ 'cells' if square >= 72 else 'none' }}"}

  deck:
    - map: "{{ ship.deck }}"
      legend: "{{ ship.legend }}"
      features: "{{ ship.features }}"
      doors: "{{ ship.doors }}"
      places: "{{ ship.places + ship.ladders + ship.chests }}"
      coordinates: edges
      alt: The deck of the steamer, with a boiler room amidships, six other rooms, and a ladder near each corner.
