import { parentPort } from 'node:worker_threads';
import { Analyzer, type PassageTexts } from './analyzer.ts';

const analyzer = new Analyzer();
parentPort?.on('message', (passages: PassageTexts[]) => parentPort?.postMessage(analyzer.analyze(passages)));
