import { Component, type ReactNode } from 'react';

/** Keeps a fault in one part of the page from taking the rest, and the user's text, with it. */
export class Boundary extends Component<{ what: string; children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="empty stack" role="alert">
        <p>
          {this.props.what} could not be shown: {this.state.error.message}
        </p>
        <p>
          <button onClick={() => location.reload()}>Reload</button>
        </p>
      </div>
    );
  }
}
