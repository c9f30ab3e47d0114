// Reading a large table again takes seconds, which the page must not wait for.
import { expose } from 'comlink';
import { predictionsCsv } from './predictions';

expose(predictionsCsv);
