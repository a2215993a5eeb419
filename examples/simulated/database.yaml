# A small database of simulated tables. Studies with the same contrast test each other.
datasets:
  - { source: north.csv, contrast: tumour }
  - { source: south.csv, contrast: tumour }
  - { source: west.csv, contrast: tumour }
  - noise.csv
