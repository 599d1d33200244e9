import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router-dom';
import { routes } from './routes';

// Otherwise Back would restore a scroll position, where every navigation must go to the top.
history.scrollRestoration = 'manual';

createRoot(document.getElementById('root') as HTMLElement).render(
  <RouterProvider router={createBrowserRouter(routes)} />,
);
