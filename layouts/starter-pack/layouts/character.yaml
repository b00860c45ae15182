title: "{{ game.title }}: character sheet"
margin: 20mm
size: 14pt

# A field prints its value. With no value, it is a place to write or type.
document:
  - repeat: records
    page:
      - {text: "{{ game.title }}", style: title, after: 8mm}
      - {text: Name, style: label}
      - {field: "{{ item.name }}", height: 14mm}
      - {text: Gear, style: label, before: 5mm}
      - {field: "{{ item.gear }}", height: 14mm}
      - {text: Fear, style: label, before: 5mm}
      - {field: "{{ item.fear }}", grow: 1}
