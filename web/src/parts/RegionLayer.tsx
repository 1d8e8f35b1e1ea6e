/** Regions as colours with thick borders, so that colour is never their only sign. */

import type { JSX } from "preact";

const COLOURS = [
  ...["#ffaf87", "#87d7ff", "#afffaf", "#ffff87", "#d7afff", "#d7d7d7", "#ff87af", "#5fd7af"],
  ...["#ffd700", "#8787ff", "#afaf5f", "#ffd7ff", "#afffff", "#d7875f", "#87d700", "#af87af"],
];

export const SIGNS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890";

export function colourOf(sign: string): string {
  return COLOURS[SIGNS.indexOf(sign) % COLOURS.length] ?? "#fff";
}

export function RegionLayer({ rows }: { rows: string[] }): JSX.Element {
  const [side, areas] = [rows.length, new Map<string, string>()];
  let borders = `M0 0h${side}v${side}H0z`;
  rows.forEach((signs, row) =>
    [...signs].forEach((sign, column) => {
      areas.set(sign, `${areas.get(sign) ?? ""}M${column} ${row}h1v1h-1z`);
      if (signs[column + 1] !== sign) borders += `M${column + 1} ${row}v1`;
      if (rows[row + 1]?.[column] !== sign) borders += `M${column} ${row + 1}h1`;
    }),
  );
  return (
    <>
      {[...areas].map(([sign, area]) => (
        <path key={sign} class="region" fill={colourOf(sign)} d={area} />
      ))}
      <path class="borders" d={borders} />
    </>
  );
}
