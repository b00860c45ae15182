format: 1
name: Thornwold
language: en-GB
theme: victorian

documents:
  screen: {output: referee-screen}
  screen-outside: {output: referee-screen-outside}
  map: {output: hex-map}
  encounters: {output: encounter-sheets}
  cues: {output: music-cues}
  zine: {fold: zine}

decks:
  herb-cards:
    layout: herb-card
    from:
      terrain: "{{ terrains | selectattr('herbs') }}"
      rarity: "{{ range(3) }}"
  companion-cards:
    layout: companion-card
    from:
      who: "{{ tables.personality.rows + [''] }}" # the last card has the rules
