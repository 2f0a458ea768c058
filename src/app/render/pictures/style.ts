/** The look of all pictures. A page chooses light or dark with `color-scheme`. Nothing is imported, so a browser can use this. */
export const PICTURE_STYLE = `
:root {
  --pic-canvas: light-dark(#ffffff, #14181f);
  --pic-ink: light-dark(#1c2430, #e4e8ee);
  --pic-faint: light-dark(#566070, #a3adbc);
  --pic-line: light-dark(#566070, #97a2b2);
  --pic-blue: light-dark(#1f62b4, #8ab8f5);
  --pic-green: light-dark(#1a7542, #6fd39b);
  --pic-red: light-dark(#b3261e, #ff8a80);
  --pic-orange: light-dark(#d96f00, #f5a55e);
  --pic-yellow: light-dark(#c29b00, #e8cd5a);
  --pic-purple: light-dark(#7440b8, #c4a2f5);
}
.picture { font: 11px Arial, 'Liberation Sans', Helvetica, sans-serif; --tone: var(--pic-blue); --tint: 12% }
.picture text { fill: var(--pic-ink); text-anchor: middle }
.picture .left { text-anchor: start }
.picture .right { text-anchor: end }
.picture .strong { font-weight: bold }
.picture .faint { fill: var(--pic-faint) }
.picture .type { fill: var(--pic-blue) }
.picture .halo { stroke: var(--pic-canvas); stroke-width: 3; stroke-linejoin: round; paint-order: stroke }
.picture .heading { font-size: 16px; font-weight: bold; text-anchor: start }
.picture .body { fill: color-mix(in srgb, var(--tone) var(--tint), var(--pic-canvas)); stroke: var(--tone); stroke-width: 1.2 }
.picture .icon { fill: none; stroke: var(--tone); stroke-width: 1.4; stroke-linecap: round; stroke-linejoin: round }
.picture .tag { fill: var(--pic-canvas); stroke: var(--pic-line); stroke-width: .7 }
.picture .panel { fill: none; stroke: var(--pic-line); stroke-width: .5 }
.picture .sheet { fill: var(--pic-canvas) }

.picture :is(.start, .type-decision, .green) { --tone: var(--pic-green) }
.picture :is(.end, .raise-error, .merge, .red) { --tone: var(--pic-red) }
.picture :is(.decision, .break, .continue, .non-persistable, .orange) { --tone: var(--pic-orange) }
.picture :is(.parameter, .yellow) { --tone: var(--pic-yellow) }
.picture :is(.external, .purple) { --tone: var(--pic-purple) }
.picture .view { --tone: var(--pic-green) }
.picture :is(.annotation, .marketplace, .disabled, .gray) { --tone: var(--pic-faint); --tint: 7% }
.picture :is(.start, .end, .parameter) { --tint: 45% }
.picture :is(.decision, .type-decision, .break, .continue, .raise-error, .merge, .entity, .coloured) { --tint: 20% }
.picture .end .body { stroke-width: 3 }
.picture .loop .body { fill: var(--tone); fill-opacity: .04 }
.picture .annotation .body { stroke-width: .5 }
.picture :is(.disabled, .marketplace) .body { stroke-dasharray: 4 3 }
.picture .disabled text { fill: var(--pic-faint) }

.picture :is(.edge, .ends) { --tone: var(--pic-line) }
.picture .line { fill: none; stroke: var(--tone) }
.picture .head { fill: var(--tone) }
.picture .hollow { fill: var(--pic-canvas); stroke: var(--tone) }
.picture .edge:is(.on-error, .cycle) { --tone: var(--pic-red) }
.picture .edge.inherits { --tone: var(--pic-blue) }
.picture :is(.on-error, .cycle, .jump) .line { stroke-dasharray: 6 3 }
.picture .edge.note .line { stroke-dasharray: 2 3 }
.picture .star { stroke: var(--pic-ink) }
.picture .association { --tone: var(--pic-line); --tint: 0% }
.picture .association .body { stroke-width: .7 }
.picture .edge:hover .line { stroke-width: 3 }

.picture [data-change='added'] { --change: var(--pic-green) }
.picture [data-change='removed'] { --change: var(--pic-red) }
.picture [data-change='changed'] { --change: var(--pic-purple) }
.picture [data-change] > :is(.body, .line) { stroke: var(--change); stroke-width: 2.5 }
.picture [data-change] > .head { fill: var(--change) }
.picture [data-change='removed'] > :is(.body, .line) { stroke-dasharray: 5 4 }
.picture [data-change='removed'] > text { text-decoration: line-through }
.picture .member[data-change] > text { fill: var(--change) }
.picture .badge circle { fill: var(--change) }
.picture .badge text { fill: var(--pic-canvas); font-size: 13px; font-weight: bold }

.picture .shape { cursor: pointer; outline: none }
.picture .shape.flagged > .body { outline: 2px dotted var(--pic-red); outline-offset: 2px }
.picture .shape:hover > .body { stroke-width: 2.5 }
.picture .shape:is(.selected, :focus-visible) > .body { stroke: var(--pic-ink); stroke-width: 3 }
.picture .shape:focus-visible { outline: 2px solid var(--pic-blue); outline-offset: 3px }
`;
