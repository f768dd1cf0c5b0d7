title: Short <study>
setting: education
dialogue: short.yaml
roster: roster.csv
key: key.csv
design: within
record: [video]
conditions:
  cats: {variables: {pet: cat}}
  dogs:
    variables: {pet: dog}
    say: {bye: So long!}
