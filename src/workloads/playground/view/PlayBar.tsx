import { type ReactElement, useState } from 'react';
import { formatCount } from '../../../format/units';
import { download } from '../../../ui/download';
import type { PlayState } from '../../../ui/view';

const VIDEO_MS = 6000;
const VIDEO_BITS_PER_SECOND = 16e6;

/** In whichever format the browser records. */
async function saveVideo(canvas: HTMLCanvasElement): Promise<void> {
  const stream = canvas.captureStream();
  const recorder = new MediaRecorder(stream, { videoBitsPerSecond: VIDEO_BITS_PER_SECOND });
  const recorded = new Promise<BlobEvent>((resolve) => recorder.addEventListener('dataavailable', resolve));
  recorder.start();
  setTimeout(() => recorder.stop(), VIDEO_MS);
  const { data } = await recorded;
  for (const track of stream.getTracks()) track.stop();
  if (!data.size) throw new Error('No frame was drawn while it recorded.');
  download(data.type.includes('mp4') ? 'scene.mp4' : 'scene.webm', data, data.type);
}

function paceOf({ phase, rate }: PlayState): string {
  if (phase !== 'playing') return phase;
  return rate === undefined ? 'playing' : `${rate.toFixed(rate < 10 ? 1 : 0)} fps`;
}

interface Props {
  play: PlayState;
  /** Nothing while the view is of numbers. */
  findCanvas?(): HTMLCanvasElement;
  onRestart(): void;
}

export function PlayBar({ play, findCanvas, onRestart }: Props): ReactElement {
  const [video, setVideo] = useState<{ recording?: boolean; fault?: string }>({});
  const record = (): void => {
    setVideo({ recording: true });
    saveVideo(findCanvas!()).then(
      () => setVideo({}),
      ({ message }: Error) => setVideo({ fault: message }),
    );
  };
  return (
    <div className="row output-tools play-bar" role="group" aria-label="Simulation">
      <span className="caption pace">
        Frame {formatCount(play.frame)} · {paceOf(play)}
      </span>
      <button className="quiet small" onClick={onRestart}>
        Restart
      </button>
      <button
        className="quiet small record"
        title={video.fault ?? `Records the next ${VIDEO_MS / 1000} seconds`}
        disabled={!findCanvas || play.phase !== 'playing' || video.recording}
        onClick={record}
      >
        {video.recording ? 'Recording…' : video.fault ? 'Not saved' : 'Save video'}
      </button>
      <button className="quiet small" disabled={!findCanvas} onClick={() => void findCanvas!().requestFullscreen()}>
        Full screen
      </button>
    </div>
  );
}
