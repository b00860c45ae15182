use: house
title: "{{ game.title }}: unit cards"
page-size: poker
margin: "{{ 1.75 if edition == 'large-print' else 3.5 }}mm"
size: 9pt
leading: 1.1
shrink: "{{ 0.7 if edition == 'large-print' else '' }}"
document:
  - let:
      unit: "{{ units | selectattr('name', 'eq', card.unit) | first }}"
      crew: "{{ crews | selectattr('name', 'eq', unit.crew) | list }}"
    page:
      - grow: 1
        border: 1
        padding: 0.5
        border-colour: "{{ unit.colour }}"
        column:
          - fill: "{{ unit.colour }}"
            colour: white
            padding: 1.6mm 2mm
            gap: 1.5mm
            row:
              - column:
                  - {text: "{{ unit.name }}", font: title, bold: yes, size: 13pt, lines: 1}
                  - {text: "{{ unit.crew }}", italic: yes}
              - {image: "art/{{ unit.badge }}.svg", width: 8.5mm, decoration: yes}
          - fill: wash
            padding: 1mm 1mm 1.2mm
            align: centre
            row:
              - repeat: unit.profile
                as: name, value
                column:
                  - {text: "{{ value }}", size: 14pt, bold: yes, colour: "{{ unit.colour }}"}
                  - {text: "{{ name }}", size: 8pt}
          - grow: 1
            padding: "1mm {{ 1 if edition == 'large-print' else 2 }}mm 0"
            size: 9.5pt
            column:
              - header: 1
                widths: "* auto auto"
                stripe: none
                rules: 0.3
                before: 0
                table:
                  - row: [Weapon, Range, Dice]
                  - repeat: unit.weapons
                    row: ["{{ item.Weapon }}", {text: "{{ item.Range }}", align: centre}, {text: "{{ item.Dice }}", align: centre}]
              - repeat: "[unit.special] + crew | map(attribute='special') | list"
                as: rules
                group: [{repeat: rules, as: "name, effect", text: "**{{ name }}.** {{ effect }}", after: 0.35em}]
              - {repeat: crew, text: "**Commission.** {{ item.commission }}."}
              - {text: "“{{ unit.says }}”", italic: yes, align: centre, colour: "{{ unit.colour }}", grow: 1, valign: middle}
          - padding: 0 2mm 1.5mm
            column:
              - {track: "{{ unit.profile.Grit }}", label: Wounds, cell: 4.5mm, align: centre,
                 if: unit.figures == 1}
              - {text: "{{ unit.figures | words | capitalize }} figures. One wound fells each.", bold: yes, size: 8.5pt,
                 align: centre, if: unit.figures > 1}
