// The demo's attachment.
#import "page.typ": *
#show: sheet.with(title: data.title, footer: data.footer)
#heading(level: 1, data.title)
#for (label, words) in data.texts {
  heading(level: 2, label)
  prose(words)
}
