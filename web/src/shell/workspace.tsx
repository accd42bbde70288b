import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { signOut } from '../api/session.js';
import type { Profile } from '../api/types.js';
import { AccountPage } from '../pages/accounts/account.js';
import { AccountsPage } from '../pages/accounts/accounts.js';
import { AllowlistPage } from '../pages/allowlist.js';
import { AuditPage } from '../pages/audit.js';
import { InvestigatePage } from '../pages/investigate/investigate.js';
import { KeysPage } from '../pages/keys.js';
import { ProfilePage } from '../pages/profile.js';
import { PublicationsPage } from '../pages/publications.js';
import { RunPage, RunsPage } from '../pages/runs.js';
import { SourcesPage } from '../pages/sources/sources.js';
import { UsagePage } from '../pages/usage.js';
import { useStore } from '../store.js';
import { formatCount } from '../text/format.js';
import { Icon, type IconName } from '../ui/icon.js';
import { Named, Page } from '../ui/layout.js';
import { Empty, Warning } from '../ui/states.js';
import { Toast } from '../ui/toast.js';
import { Brand } from './brand.js';
import { linkTo, route } from './route.js';
import { ThemeSwitch } from './theme.js';

interface Section {
  page: string;
  label: string;
  icon: IconName;
  show: (id: string | null, user: Profile) => VNode;
}

const FOR_MEMBERS: Section[] = [
  { page: 'investigate', label: 'Investigate', icon: 'search', show: () => <InvestigatePage /> },
  { page: 'runs', label: 'Runs', icon: 'tree', show: (id) => (id ? <RunPage id={id} /> : <RunsPage />) },
  { page: 'usage', label: 'Usage', icon: 'chart', show: () => <UsagePage /> },
  { page: 'keys', label: 'API keys', icon: 'key', show: () => <KeysPage /> },
  { page: 'profile', label: 'Profile', icon: 'person', show: (_id, user) => <ProfilePage user={user} /> },
];

const FOR_OPERATORS: Section[] = [
  { page: 'sources', label: 'Sources', icon: 'database', show: () => <SourcesPage /> },
  { page: 'allowlist', label: 'Allowlist', icon: 'shield', show: () => <AllowlistPage /> },
  { page: 'publications', label: 'Publications', icon: 'feed', show: () => <PublicationsPage /> },
  {
    page: 'accounts',
    label: 'Accounts',
    icon: 'people',
    show: (id) => (id ? <AccountPage id={id} /> : <AccountsPage />),
  },
  { page: 'audit', label: 'Audit log', icon: 'list', show: () => <AuditPage /> },
];

function NoSuchPage(): VNode {
  return (
    <Page title="Not found">
      <Empty icon="alert" title="There is no such page, or it is for operators">
        <a href={linkTo('investigate')}>Go to Investigate</a>
      </Empty>
    </Page>
  );
}

export function Workspace({ user }: { user: Profile }): VNode {
  const { page, id } = useStore(route);
  const main = useRef<HTMLElement>(null);
  const operated = user.role === 'operator' ? FOR_OPERATORS : [];
  const section = [...FOR_MEMBERS, ...operated].find((candidate) => candidate.page === page);

  // As after loading a page, the keyboard starts at its content, unless the page has taken the focus itself.
  useEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [page, id]);

  const link = (to: Section): VNode => (
    <a key={to.page} href={linkTo(to.page)} aria-current={to === section ? 'page' : undefined}>
      <Icon name={to.icon} />
      {to.label}
    </a>
  );
  return (
    <div class="workspace">
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <aside class="sidebar">
        <Brand />
        <nav aria-label="Pages">
          {FOR_MEMBERS.map(link)}
          {operated.length > 0 && <span class="label">Operate</span>}
          {operated.map(link)}
        </nav>
        <footer>
          <a href="/docs" target="_blank">
            <Icon name="book" />
            API reference
          </a>
          <ThemeSwitch />
          <button type="button" onClick={() => void signOut()}>
            <Icon name="leave" />
            Sign out
          </button>
          <Named name={user.email} detail={formatCount(user.account.balance, 'credit')} />
        </footer>
      </aside>
      <main ref={main} tabIndex={-1} key={`${page} ${id}`}>
        {user.account.suspended && (
          <Warning>This account is suspended. Its keys and investigations are refused.</Warning>
        )}
        {section ? section.show(id, user) : <NoSuchPage />}
      </main>
      <Toast />
    </div>
  );
}
