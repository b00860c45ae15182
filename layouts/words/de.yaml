words:
  on-page: auf Seite N
  on-this-page: auf dieser Seite
  opposite: auf der Seite gegenüber
  overleaf: umseitig
  centre-pages: in der Heftmitte
  front-cover: auf der Titelseite
  inside-front-cover: auf der vorderen Umschlaginnenseite
  inside-back-cover: auf der hinteren Umschlaginnenseite
  back-cover: auf der Rückseite
  contents: Inhalt
  index: Register
  see: siehe
  see-also: siehe auch
  notes: Notizen
