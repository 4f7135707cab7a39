package main

import (
	"fmt"
	"strings"
	"time"
)

// lastFrameHold is how long the end shows before the animation starts again.
const lastFrameHold = 3 * time.Second

const animateFormat = `<animate attributeName="opacity" calcMode="discrete" values="%s" keyTimes="%s" dur="%gs" ` +
	`repeatCount="indefinite"/>` + "\n"

// layer is one text of one row. It is drawn once, however many frames show it.
type layer struct {
	y     int
	text  string
	shown []bool // by frame
}

func layersOf(frames []frame) []*layer {
	type place struct {
		y    int
		text string
	}
	var layers []*layer
	known := map[place]*layer{}
	for n, rows := range frames {
		for y, text := range rows {
			if text == "" {
				continue
			}
			at := place{y: y, text: text}
			if known[at] == nil {
				known[at] = &layer{y: y, text: text, shown: make([]bool, len(frames))}
				layers = append(layers, known[at])
			}
			known[at].shown[n] = true
		}
	}
	return layers
}

func (l *layer) opacity(frame int) string {
	if l.shown[frame] {
		return "1"
	}
	return "0"
}

// animation is empty for a layer that always shows.
func (l *layer) animation() string {
	length := time.Duration(len(l.shown))*betweenLooks + lastFrameHold
	var values, times []string
	for n := range l.shown {
		if n == 0 || l.shown[n] != l.shown[n-1] {
			at := time.Duration(n) * betweenLooks
			values = append(values, l.opacity(n))
			times = append(times, fmt.Sprintf("%.4g", at.Seconds()/length.Seconds()))
		}
	}
	if len(values) == 1 {
		return ""
	}
	return fmt.Sprintf(animateFormat, strings.Join(values, ";"), strings.Join(times, ";"), length.Seconds())
}
