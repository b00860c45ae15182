# "herbs" is a choice of "terrain" in tables/herbs.yaml.
- {name: Fields, herbs: "", watches: 1, lost: never}
- {name: Turf, herbs: turf, region: downs, watches: 1, lost: never}
- {name: Beech, herbs: beech, region: downs, watches: 1, lost: "1"}
- {name: Reed, herbs: reed, region: carr, watches: 2, lost: 1–2}
- {name: Alder, herbs: alder, region: carr, watches: 2, lost: 1–2}
- {name: Thorn, herbs: thorn, region: thicks, watches: 3, lost: 1–3}
- {name: Oak, herbs: oak, region: thicks, watches: 1, lost: 1–2}
