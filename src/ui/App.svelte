<script lang="ts">
  import Catalogue from './catalogue/Catalogue.svelte';
  import BatchView from './batch/BatchView.svelte';
  import DropTarget from './intake/DropTarget.svelte';
  import ScanView from './intake/ScanView.svelte';
  import JobView from './job/JobView.svelte';
  import SessionSync from './sessions/SessionSync.svelte';
  import Header from './shell/Header.svelte';
  import ErrorBanner from './shell/ErrorBanner.svelte';
  import Navigation from './shell/Navigation.svelte';
  import SiteErrors from './site/SiteErrors.svelte';
  import StartPage from './start/StartPage.svelte';
  import { app } from './state/app.svelte.ts';
  import { intake } from './state/intake.svelte.ts';

  const job = $derived(app.page === 'job' ? app.investigation : undefined);
  const table = $derived(app.page === 'jobs' ? app.table : undefined);
  const title = $derived(intake.scan?.title ?? job?.title ?? table?.title);
</script>

<svelte:head><title>{title ? `${title} – Firstfault` : 'Firstfault'}</title></svelte:head>

<Navigation />
<SessionSync />

<div class="shell">
  <Header {title} />
  <main>
    <ErrorBanner />
    <SiteErrors />
    {#if intake.scan}
      <ScanView scan={intake.scan} />
    {:else if job}
      {#key job.id}<JobView investigation={job} />{/key}
    {:else if table}
      {#key table}<BatchView {table} />{/key}
    {:else if app.page === 'rules'}
      <Catalogue />
    {:else}
      <StartPage />
    {/if}
  </main>
</div>
<DropTarget />

<style>
  .shell,
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .shell {
    min-height: 100vh;
    min-height: 100dvh;
  }
</style>
