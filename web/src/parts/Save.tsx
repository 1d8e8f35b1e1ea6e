/** Opens a board, or saves it as a picture or as a file that the command reads. */

import type { JSX } from "preact";

import type { Board } from "../board";
import { useAction } from "../engine/useJob";
import { open } from "../files";
import { tell } from "../state";
import { Button, Card, FileButton, JobStatus } from "./controls";

const PNG_PIXELS = 1600;

function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function rasterised(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = PNG_PIXELS / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(
    Math.ceil(scale * image.width),
    Math.ceil(scale * image.height),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

interface Props {
  board: Board;
  /** The board with all the queens that are on show. */
  shown: Board;
}

export function Save({ board, shown }: Props): JSX.Element {
  const [perform, action] = useAction(board);
  const name = `queens-${board.height}x${board.width}`;
  const saveSvg = (svg: string): void =>
    download(`${name}.svg`, new Blob([svg], { type: "image/svg+xml" }));
  const savePng = (svg: string): void =>
    void rasterised(svg).then(
      (png) => download(`${name}.png`, png),
      (cause: unknown) => tell(`the picture could not be drawn (${String(cause)})`),
    );
  const saveBoard = (json: string): void =>
    download(`${name}.json`, new Blob([json], { type: "application/json" }));
  const draw = (save: (svg: string) => void): void =>
    perform({ ask: "save", board: shown, form: "svg" }, save);

  return (
    <Card title="Open and save">
      <div class="row">
        <Button onClick={() => draw(saveSvg)}>SVG</Button>
        <Button onClick={() => draw(savePng)}>PNG</Button>
        <Button onClick={() => perform({ ask: "save", board, form: "json" }, saveBoard)}>
          Board file
        </Button>
      </div>
      <FileButton label="Open a board file" onPick={(file) => void open(file, true)} />
      <JobStatus job={action} label="Saving" />
      <p class="quiet">To share this board, copy the page’s address.</p>
    </Card>
  );
}
