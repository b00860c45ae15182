title: "{{ game.title }}"
page-size: half
margin: 16mm 14mm
book: yes
furniture: furniture
let:
  book: "{{ {'title': game.title, 'subtitle': game.subtitle, 'author': game.author, 'date': ''} }}"

document:
  - {page: [{part: title-page}], bare: yes}
  - {chapter: [{prose: prose/rules.md}], style: prose}

parts:
  gear:
    - header: 1
      table:
        - row: [Gear, Use]
        - {repeat: gear, row: ["{{ item.name }}", "{{ item.use }}"]}
