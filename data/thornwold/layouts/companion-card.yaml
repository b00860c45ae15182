# One card for each row of "personality" in tables/people.yaml.
use: house
title: "{{ game.title }}: companion cards"
margin: 3.5mm
size: 10pt
shrink: 0.8
parts:
  companion:
    - gap: 1.5mm
      row:
        - width: 15mm
          height: 15mm
          canvas:
            - {image: art/wreath.svg, width: 100%, decoration: yes}
            - {text: "{{ card.who.range }}", style: die, size: 17pt, leading: 1, x: 50%, y: 50%, width: 100%, anchor: centre}
        - valign: middle
          column:
            - {text: "{{ card.who.text }}", style: head, size: 13pt, lines: 1}
            - {text: "“{{ card.who.fields.says }}”", style: aside}
    - {before: 1mm, gap: 1.5mm, row: [{text: Name, style: tag, grow: 0, valign: bottom}, {field: "", lines: 1}]}
    - {space: 1mm, grow: 1}
    - repeat: "[['Likes', card.who.fields.like], ['Dislikes', card.who.fields.dislike], ['and', card.who.fields.second_dislike], ['Gift', card.who.fields.gift]]"
      as: label, words
      group:
        - {row: [{text: "{{ label }}", style: tag, width: 16.5mm}, "{{ words }}"]}
        - {space: 0.4mm, grow: "{{ 0 if label == 'Dislikes' else 1 }}"}
    - fill: wash
      radius: 1mm
      padding: 1.4mm 1.8mm
      column:
        - {track: 3, label: Grievances, cell: 5mm, before: 0, after: 0.8mm}
        - {text: "*At three:* {{ card.who.fields.breaks }}"}

  rules:
    - {text: Companions, style: head, size: 13pt, align: centre}
    - {image: art/dowager.svg, grow: 1, before: 1mm, after: 1mm, decoration: yes}
    - {text: "{{ game.patience }}", align: centre, after: 1mm}

document:
  - page:
      - grow: 1
        border: 1
        radius: 1.5mm
        border-colour: accent
        padding: 2mm 2.6mm
        column: [{part: "{{ 'companion' if card.who else 'rules' }}"}]
