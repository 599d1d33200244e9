import { lazy } from 'react';
import { Navigate, type RouteObject } from 'react-router-dom';
import { AuthLayout } from './AuthLayout';
import { Login } from './Login';
import { Verify } from './Verify';

export const authRoutes: RouteObject = {
  path: 'auth',
  element: <AuthLayout />,
  children: [
    { index: true, element: <Navigate to="/auth/login" replace /> },
    { path: 'login', element: <Login /> },
    { path: 'verify', element: <Verify /> },
    { path: 'activate', Component: lazy(() => import('./Activate')) },
    { path: 'sso', Component: lazy(() => import('./Sso')) },
    { path: 'forgot', Component: lazy(() => import('./Forgot')) },
    { path: 'reset', Component: lazy(() => import('./Reset')) },
    { path: 'lockdown', Component: lazy(() => import('./Lockdown')) },
    { path: 'address', Component: lazy(() => import('./ConfirmAddress')) },
    { path: 'signup', Component: lazy(() => import('./SignUp')) },
    { path: 'created', Component: lazy(() => import('./Created')) },
    { path: 'setup', Component: lazy(() => import('./SetUp')) },
  ],
};
