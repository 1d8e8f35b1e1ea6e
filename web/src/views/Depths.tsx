/** The queens that a search has placed at each depth so far, beside each method's whole search. */

import type { JSX } from "preact";

import type { Reply, Totals } from "../engine/protocol";
import { grouped } from "../words";

interface Props {
  soFar?: Totals;
  whole: Reply<"depths">;
  isDone: boolean;
}

export function Depths({ soFar, whole, isDone }: Props): JSX.Element {
  // Arrays and bitmasks place the same queens, so they share a column.
  const all: [string, Totals | undefined][] = [
    ["So far", soFar],
    ["Arrays, bitmasks", whole.bitmasks],
    ["Look-ahead", whole["look-ahead"]],
    ["Fewest first", whole["fewest-first"]],
  ];
  const columns = all.filter(([, totals], index) => index === 0 || totals);
  const most = Math.max(1, ...columns.flatMap(([, totals]) => totals?.byDepth ?? []));

  return (
    <>
      <table class="depths">
        <thead>
          <tr>
            <th scope="col">Depth</th>
            {columns.map(([name]) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {soFar?.byDepth.map((_, depth) => (
            <tr key={depth}>
              <th scope="row">{depth + 1}</th>
              {columns.map(([name, totals]) => (
                <td
                  key={name}
                  style={{
                    "--bar": `${Math.round((100 * (totals?.byDepth[depth] ?? 0)) / most)}%`,
                  }}
                >
                  {totals && grouped(totals.byDepth[depth] ?? 0)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">All</th>
            {columns.map(([name, totals]) => (
              <td key={name}>{totals && grouped(totals.placed)}</td>
            ))}
          </tr>
        </tfoot>
      </table>
      {isDone && columns.length < all.length && (
        <p class="quiet">A method whose whole search takes millions of steps is left out.</p>
      )}
    </>
  );
}
