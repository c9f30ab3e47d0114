// The program of a thread that helps with grading.
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { assistantApi } from '../lab/exercise/assistants';

expose(assistantApi(), workerData);
