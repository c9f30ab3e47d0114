import { createRoot } from 'react-dom/client';
import '../ui/tokens.css';
import '../ui/base.css';
import '../ui/controls.css';
import './pages/shell/shell.css';
import { keepOffline } from './state/offline';
import { App } from './App';

createRoot(document.getElementById('root')!).render(<App />);
keepOffline();
