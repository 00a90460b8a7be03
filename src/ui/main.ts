import { mount } from 'svelte';
import App from './App.svelte';
import { registerServiceWorker } from './offline/service-worker.ts';
import { warmUpWorkers } from './start/warm-up.ts';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

mount(App, { target: document.getElementById('app') ?? document.body });
registerServiceWorker();
// A warm-up error recurs with the user's log and is reported then.
warmUpWorkers().catch(() => undefined);
