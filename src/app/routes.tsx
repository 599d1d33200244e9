import { lazy } from 'react';
import { Navigate, type RouteObject } from 'react-router-dom';
import { authRoutes } from '../custom-pages/auth';
import { AuthLayout } from '../custom-pages/auth/AuthLayout';
import { loadMessages } from '../dataProvider/messages';
import { NotFound } from '../ui/NotFound';
import { Crashed } from './Crashed';
import { Root } from './Root';

// The sign-in pages load nothing of react-admin.
const AdminApp = lazy(() => loadMessages('app').then(() => import('./AdminApp')));

export const routes: RouteObject[] = [
  {
    element: <Root />,
    children: [
      {
        errorElement: <Crashed />,
        children: [
          { index: true, element: <Navigate to="/auth/login" replace /> },
          authRoutes,
          {
            element: <AuthLayout />,
            children: [
              { path: 'attestation', Component: lazy(() => import('../custom-pages/attestation/CheckLetter')) },
              { path: 'questions', Component: lazy(() => import('../custom-pages/prospects/Questionnaire')) },
              { path: 'sign', Component: lazy(() => import('../custom-pages/prospects/SignOffer')) },
            ],
          },
          { path: 'app/*', element: <AdminApp /> },
          {
            path: '*',
            element: (
              <main>
                <NotFound />
              </main>
            ),
          },
        ],
      },
    ],
  },
];
