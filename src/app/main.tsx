import { createRoot } from 'react-dom/client';
import '../ui/tokens.css';
import '../ui/base.css';
import '../ui/controls.css';
import './shell/shell.css';
import { keepOffline } from './offline/offline';
import { App } from './shell/App';

createRoot(document.getElementById('root')!).render(<App />);
keepOffline();
