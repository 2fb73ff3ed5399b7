let sides = 4

let area w h = w * h
