# One card for each terrain and rarity, from tables/herbs.yaml.
use: house
title: "{{ game.title }}: herb cards"
margin: 3.5mm
size: 10pt
shrink: 0.8
let:
  herb: "{{ table('herb', {'terrain': card.terrain.herbs}).rows[card.rarity] }}"
  hue: "{{ card.terrain.region }}"
document:
  - page:
      - grow: 1
        border: 1
        radius: 1.5mm
        border-colour: "{{ hue }}"
        padding: 2mm 2.6mm 1.4mm
        align: centre
        column:
          - {text: "{{ herb.text }}", style: head, size: 14pt, colour: "{{ hue }}", lines: 1}
          - {image: "art/herbs/{{ herb.fields.picture }}.svg", height: 36mm, before: 0.6mm, after: 0.6mm, alt: "{{ herb.text }}"}
          - {text: "{{ herb.fields.look }}", style: aside, size: 9pt}
          - {space: 0.5mm, grow: 1}
          - "{{ herb.fields.use }}"
          - {text: [{text: "Catch: ", style: tag}, "{{ herb.fields.catch }}"], before: 0.6mm}
          - {space: 0.5mm, grow: 1}
          - border: 0.5
            sides: top
            border-colour: "{{ hue }}"
            padding: 0.8mm 0 0
            size: 9pt
            row:
              - {text: "{{ card.terrain.name }} {{ herb.range }} · {{ game.rarities[card.rarity] }}", style: tag, colour: "{{ hue }}", align: left}
              - {text: "{{ herb.fields.price }}s a dose", grow: 0}
