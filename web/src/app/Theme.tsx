import { App, ConfigProvider, type ThemeConfig, theme } from "antd";
import { createContext, type ReactNode, use, useLayoutEffect, useMemo, useState } from "react";
import { language } from "../i18n";
import { useMedia } from "../ui/useMedia";

export type Appearance = "system" | "light" | "dark";

const storageKey = "countersign.appearance";
const csp = { nonce: document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce };

const AppearanceContext = createContext({ appearance: "system", dark: false, choose: (_: Appearance) => {} });
export const useAppearance = () => use(AppearanceContext);

/** Ant Design's own greys and blues miss the 4.5:1 contrast that text needs. app.css has the same colours. */
function themeOf(dark: boolean, motion: boolean): ThemeConfig {
  const [accent, muted, danger] = dark ? ["#7fb0ff", "#a3aab6", "#ff8f87"] : ["#1f5fd6", "#5f6775", "#c4281c"];
  return {
    algorithm: dark ? theme.darkAlgorithm : theme.defaultAlgorithm,
    token: {
      motion,
      colorPrimary: dark ? "#2f74f0" : accent,
      colorLink: accent,
      colorLinkHover: dark ? "#a8c9ff" : "#17479f",
      colorError: danger,
      colorTextSecondary: muted,
      colorTextDescription: muted,
      colorTextPlaceholder: dark ? "#8e96a3" : "#6f7785",
      ...(dark && { colorBgContainer: "#1c1f24", colorBgElevated: "#262a31" }),
    },
    components: {
      Button: {
        primaryShadow: "none",
        defaultShadow: "none",
        dangerShadow: "none",
        defaultHoverColor: accent,
        ...(dark && { dangerColor: "#14161a" }),
      },
      Tabs: { itemSelectedColor: accent, itemHoverColor: accent, itemActiveColor: accent, inkBarColor: accent },
      Pagination: { itemActiveColor: accent },
      Form: { itemMarginBottom: 16, verticalLabelPadding: "0 0 4px" },
    },
  };
}

export function Theme({ children }: { children: ReactNode }) {
  const [appearance, setAppearance] = useState(() => localStorage.getItem(storageKey) ?? "system");
  const systemIsDark = useMedia("(prefers-color-scheme: dark)");
  const printing = useMedia("print");
  const motion = !useMedia("(prefers-reduced-motion: reduce)");
  const dark = !printing && (appearance === "system" ? systemIsDark : appearance === "dark");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.documentElement.lang = language.locale;
  }, [dark]);
  const config = useMemo(() => themeOf(dark, motion), [dark, motion]);
  function choose(chosen: Appearance) {
    localStorage.setItem(storageKey, chosen);
    setAppearance(chosen);
  }
  return (
    <AppearanceContext value={{ appearance, dark, choose }}>
      <ConfigProvider
        csp={csp}
        theme={config}
        locale={language.antd}
        button={{ autoInsertSpace: false }}
        wave={{ disabled: true }}
        virtual={false}
      >
        <App>{children}</App>
      </ConfigProvider>
    </AppearanceContext>
  );
}
